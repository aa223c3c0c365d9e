# Checks each GPU node every five minutes, and leaves the result for node_exporter's textfile
# collector. As written it is for NVIDIA's container runtime.
# docs/reference/ci.md says what to change.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: gpu-doctor
  labels:
    app.kubernetes.io/name: gpu-doctor
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: gpu-doctor
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gpu-doctor
    spec:
      automountServiceAccountToken: false
      runtimeClassName: nvidia
      nodeSelector:
        nvidia.com/gpu.present: "true"
      tolerations:
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoSchedule
      containers:
        - name: doctor
          # Build it with the Dockerfile in this folder.
          image: registry.example/gpu-doctor:latest
          command:
            - /bin/sh
            - -c
            - |
              trap 'exit 0' TERM
              while :; do
                doctor --level quick --require gpu --deadline 120 --label "$NODE_NAME" \
                  --format line -o "$TEXTFILE_FOLDER/gpu-doctor.prom"
                sleep "$INTERVAL" &
                wait
              done
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: TEXTFILE_FOLDER
              value: /textfile
            - name: INTERVAL
              value: "300"
            # Asking for nvidia.com/gpu instead would take the cards from the workloads.
            - name: NVIDIA_VISIBLE_DEVICES
              value: all
            - name: NVIDIA_DRIVER_CAPABILITIES
              value: compute,utility
          resources:
            requests:
              cpu: 50m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: textfile
              mountPath: /textfile
      volumes:
        # The folder that node_exporter gets as --collector.textfile.directory.
        - name: textfile
          hostPath:
            path: /var/lib/node_exporter/textfile_collector
            type: DirectoryOrCreate
