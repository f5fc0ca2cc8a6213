# Build the Dockerfile, push the image to your registry, and name it below.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: knight-steps
spec:
  # No `replicas`: the autoscaler owns that number.
  selector:
    matchLabels:
      app: knight-steps
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: knight-steps
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The links would be variables named KNIGHT_STEPS_*, like the settings.
      enableServiceLinks: false
      # Above the drain delay and the shutdown grace together.
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app: knight-steps
      containers:
        - name: knight-steps
          image: knight-steps:0.4.0
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: KNIGHT_STEPS_LOG_FORMAT
              value: json
            # A cluster takes some seconds to stop sending to a pod that is ending.
            - name: KNIGHT_STEPS_DRAIN_DELAY
              value: 5s
          # No CPU limit: throttling would hold small searches up behind large ones.
          resources:
            requests:
              cpu: "1"
              memory: 256Mi
            limits:
              memory: 320Mi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: knight-steps
spec:
  selector:
    app: knight-steps
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: knight-steps
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: knight-steps
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
