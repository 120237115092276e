package com.example.visits;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import kryopp.spark.Worker;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Splits a log of clicks into visits, and adds those up by the page that they began on. The work is
 * done by visits_worker.cpp.
 *
 * <p>usage: VisitsJob CLICKS.csv, whose lines are USER,PAGE,SECOND
 */
public final class VisitsJob {
  private VisitsJob() {}

  public static class Click {
    long userId;
    String page;
    long second;

    Click(String line) {
      String[] cells = line.split(",");
      userId = Long.parseLong(cells[0]);
      page = cells[1];
      second = Long.parseLong(cells[2]);
    }
  }

  /** Only what goes through Spark's own serializer, as it does in collect, must be Serializable. */
  public static class Visits implements Serializable {
    private static final long serialVersionUID = 1L;

    String firstPage;
    long count;
    long clicks;
    double worth;

    @Override
    public String toString() {
      return firstPage + ": " + count + " visits, " + clicks + " clicks, worth " + worth;
    }
  }

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("visits"))) {
      report(spark, spark.textFile(args[0])).forEach(System.out::println);
    }
  }

  public static List<String> report(JavaSparkContext spark, JavaRDD<String> log) {
    HashMap<String, Double> worth = new HashMap<>();
    worth.put("/cart", 5.0);
    worth.put("/shoes", 1.0);
    Worker worker = Worker.of("visits-worker").withBroadcast("worth", spark.broadcast(worth));

    JavaRDD<Click> clicks = worker.map(log.map(Click::new), "tidy", Click.class);
    JavaRDD<Visits> visits = worker.groupByKey(clicks, "split", Visits.class);
    JavaRDD<Visits> totals = worker.reduceByKey(visits, "add");
    return totals.map(Visits::toString).takeOrdered(100);
  }
}
