# Three nodes on a PostgreSQL of your own:
#   kubectl create secret generic fray --from-literal FRAY_STORE=postgres://USER:PASSWORD@HOST/DATABASE
#   kubectl apply -k docker/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, service.yaml, disruption-budget.yaml]
images:
  # Set newName to where you pushed the image.
  - {name: fray, newName: fray, newTag: 2.0.0}
