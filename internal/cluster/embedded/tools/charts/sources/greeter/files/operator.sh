#!/bin/bash
# Keeps a ConfigMap for each Greeting. A real operator would watch the API server, and not ask it every second.
account=/var/run/secrets/kubernetes.io/serviceaccount
trap exit TERM

api() {
  curl -sSf --cacert $account/ca.crt -H "Authorization: Bearer $(<$account/token)" -H 'Accept: application/yaml' \
    "https://$KUBERNETES_SERVICE_HOST$1" "${@:2}"
}

while true; do
  api /apis/lab.example.com/v1/greetings | while IFS= read -r line; do
    case $line in
    '    name: '*) name=${line#*: } ;;
    '    namespace: '*) namespace=${line#*: } ;;
    '    uid: '*) uid=${line#*: } ;;
    '    message: '*)
      api "/api/v1/namespaces/${namespace//\"/}/configmaps/${name//\"/}?fieldManager=greeter&force=true" -o /dev/null \
        -X PATCH -H 'Content-Type: application/apply-patch+yaml' --data-binary "
apiVersion: v1
kind: ConfigMap
metadata:
  name: $name
  ownerReferences: [{apiVersion: lab.example.com/v1, kind: Greeting, name: $name, uid: $uid, controller: true}]
data:
  message: ${line#*: }"
      ;;
    esac
  done
  sleep 1
done
