# Prometheus rules for the metrics of kryopp.spark.Insight; see docs/spark-live.md.
# Spark puts the application's id or namespace in each name, so the names are matched by pattern.
groups:
  - name: kryo
    rules:
      - alert: KryoValueNearBufferLimit
        # Three quarters of the default spark.kryoserializer.buffer.max.
        expr: '{__name__=~"metrics_.*_Insight_total_largest_bytes_Value"} > 48 * 1024 * 1024'
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has written a value of {{ $value | humanize1024 }}B"

      - alert: KryoBufferOverflow
        expr: '{__name__=~"metrics_.*_Insight_total_overflows_Count"} > 0'
        labels:
          severity: critical
        annotations:
          summary: "Kryo's buffer has overflowed on {{ $labels.instance }}. The log names the class and its heaviest field."

      - alert: KryoSlowValues
        expr: 'increase({__name__=~"metrics_.*_Insight_total_slow_records_Count"}[10m]) > 10'
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Values on {{ $labels.instance }} keep taking longer than spark.kryopp.warn.time"
