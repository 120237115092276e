"""PySpark looks for data sources in modules whose names begin with pyspark_, so none need be registered."""

from kryopp.spark import KryoppDataSource as DefaultSource

__all__ = ["DefaultSource"]
