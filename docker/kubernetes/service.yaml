apiVersion: v1
kind: Service
metadata:
  name: fray
spec:
  # LoadBalancer opens it to players outside the cluster.
  type: ClusterIP
  selector: {app.kubernetes.io/name: fray}
  ports:
    - {name: game, port: 7777, targetPort: game}
    - {name: http, port: 8080, targetPort: http}
