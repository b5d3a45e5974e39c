apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greetings.lab.example.com
spec:
  group: lab.example.com
  scope: Namespaced
  names: {kind: Greeting, plural: greetings, singular: greeting}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Message, type: string, jsonPath: .spec.message}
      schema:
        openAPIV3Schema:
          description: A Greeting asks the operator for a ConfigMap of the same name.
          type: object
          required: [spec]
          properties:
            spec:
              description: What the ConfigMap is to hold.
              type: object
              required: [message]
              properties:
                message:
                  description: The value of the ConfigMap's key "message". Up to 50 letters, digits, spaces and simple marks.
                  type: string
                  pattern: '^[A-Za-z0-9][A-Za-z0-9 ,.!?-]{0,49}$'
