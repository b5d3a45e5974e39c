format: 1
title: Mend the API server
lesson: node-labels
task: Bring the API server back, with the Deployment web as it was. Write the flag that was at fault to /opt/cause.txt on control-plane.
setup: |
  kubectl create deployment web --image nginx:1.27
break: |
  ssh control-plane sed -i s/--allow-privileged/--allow-privilegd/ /etc/kubernetes/manifests/kube-apiserver.yaml
  while kubectl get --raw /readyz; do sleep 0.2; done
checks:
  - id: web
    title: web runs, and was not disturbed
    points: 1
    assert:
      - object: {of: deployment/web, has: 'status: {readyReplicas: 1}'}
      - undisturbed: {of: deployment/web}
  - id: cause
    title: The file names the flag
    points: 1
    assert:
      - file: {node: control-plane, path: /opt/cause.txt, contains: [allow-privilegd]}
solution: |
  ```bash
  ssh control-plane 'sed -i s/privilegd/privileged/ /etc/kubernetes/manifests/kube-apiserver.yaml; echo allow-privilegd >/opt/cause.txt'
  ```
