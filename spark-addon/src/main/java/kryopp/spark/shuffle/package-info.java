/**
 * The writer and the reader of {@link kryopp.spark.ShuffleManager}. It is not for applications to
 * call. The files are Spark's own in every way, so either side can leave its work to Spark.
 */
package kryopp.spark.shuffle;
