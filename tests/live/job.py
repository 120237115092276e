import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
print("result:", sc.parallelize(range(20000), 3).map(lambda n: (n % 50, str(n))).groupByKey(2).count())
sys.argv[1:] == ["fail"] and {}["no such key"]
