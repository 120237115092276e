<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>kryopp</groupId>
  <artifactId>kryopp-spark</artifactId>
  <version>0.1.0</version>
  <description>C++ workers on Spark's RDDs, and insight into a live job's Kryo.</description>

  <!-- One jar serves Spark 3.5 and 4.x, so it is built for the oldest Spark and the oldest Java that it runs on. -->
  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <output>${project.basedir}/../build</output>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.12</artifactId>
      <version>3.5.5</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${output}/jvm/addon</directory>
    <finalName>kryopp-spark</finalName>
    <resources>
      <!-- An exported setup file leaves out Spark's own classes only if kryopp's table has their real ids. -->
      <resource>
        <directory>${project.basedir}/../tables</directory>
        <targetPath>kryopp/spark/live</targetPath>
        <includes>
          <include>spark-?.?.tsv</include>
          <include>spark-?.?_2.13.tsv</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <failOnWarning>true</failOnWarning>
          <compilerArgs>
            <arg>-Xlint:all,-path,-processing,-classfile,-options</arg>
            <arg>-proc:none</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <outputDirectory>${output}</outputDirectory>
          <archive>
            <manifest>
              <mainClass>kryopp.spark.ExportSetup</mainClass>
            </manifest>
            <!-- Kryo reaches into these as it registers classes. spark-submit opens them itself. -->
            <manifestEntries>
              <Add-Opens>java.base/java.lang java.base/java.lang.invoke java.base/java.lang.reflect java.base/java.io java.base/java.net java.base/java.nio java.base/java.util java.base/java.util.concurrent java.base/java.util.concurrent.atomic java.base/sun.nio.ch java.base/sun.nio.cs java.base/sun.util.calendar</Add-Opens>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
