apiVersion: apps/v1
kind: Deployment
metadata:
  name: fray
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: fray}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fray}
    spec:
      # Those would be variables that start with FRAY_, as settings do.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # More than the pause below and --drain-timeout together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: fray}
      containers:
        - name: fray
          image: fray
          ports:
            - {name: game, containerPort: 7777}
            - {name: http, containerPort: 8080}
          # Its other keys, such as FRAY_ADMIN_TOKEN, become settings too.
          envFrom:
            - secretRef: {name: fray}
          env:
            # Named, so that no pod starts without it and keeps matches to itself.
            - name: FRAY_STORE
              valueFrom:
                secretKeyRef: {name: fray, key: FRAY_STORE}
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            # The brackets suit IPv4 as well as IPv6.
            - {name: FRAY_ADVERTISE, value: "[$(POD_IP)]:7777"}
            - {name: FRAY_LOG_FORMAT, value: json}
            # A Service hides the players' addresses.
            - {name: FRAY_MAX_CONNECTIONS_PER_ADDRESS, value: "0"}
            - {name: FRAY_MAX_CREATIONS_PER_ADDRESS, value: "0"}
            - {name: FRAY_MAX_LOADED_PER_ADDRESS, value: "0"}
            - {name: FRAY_MAX_WRONG_PASSWORDS_PER_ADDRESS, value: "0"}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          # Not /readyz: restarting a node does not bring the database back.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            failureThreshold: 2
          lifecycle:
            # SIGTERM closes the game port at once, so the Service must stop sending players first.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
