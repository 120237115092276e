/**
 * What is behind {@link kryopp.spark.Insight} and {@link kryopp.spark.ExportSetup}. Nothing here is
 * API: a class is public only so that those two, Spark or the JVM can reach it.
 */
package kryopp.spark.live;
