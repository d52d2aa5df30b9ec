apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: fray
spec:
  # A node that stops hands its matches to the others.
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: fray}
