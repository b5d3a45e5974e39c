apiVersion: v2
name: ckalab
description: A browser lab for the CKA exam, with each learner's lab in a Pod
type: application
version: 0.1.0
# Pod Security admission is stable from 1.25.
kubeVersion: ">=1.25.0-0"
