<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>kryopp</groupId>
  <artifactId>kryopp-jvm-tools</artifactId>
  <version>0.1.0</version>
  <description>Real Spark as the test oracle. It also compiles bench/jvm, tools/jvm and examples/spark.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- scripts/jvm-build sets these for each Spark release. -->
    <spark.version>4.1.4</spark.version>
    <scala.version>2.13.17</scala.version>
    <scala.binary>2.13</scala.binary>
    <output>${project.basedir}/../../build/jvm/spark-4.1</output>
  </properties>

  <dependencies>
    <!-- MLlib brings core and SQL. Spark's table holds only the classes that the JVM can load. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_${scala.binary}</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <!-- Under 3.5, Maven alone would pick an SLF4J that logs nothing, and a Jackson older than kvstore's. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.17</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-kvstore_${scala.binary}</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <!-- The version in Spark's distribution; Maven alone would pick an older one. -->
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>${scala.version}</version>
    </dependency>
    <!-- For the manual's Scala examples. Spark's distribution has it too. -->
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-compiler</artifactId>
      <version>${scala.version}</version>
    </dependency>
    <!-- A benchmark peer. This artifact is relocated, so it sits beside Spark's Kryo 4. -->
    <dependency>
      <groupId>com.esotericsoftware.kryo</groupId>
      <artifactId>kryo5</artifactId>
      <version>5.6.2</version>
    </dependency>
    <!-- Another benchmark peer. It needs no other library, and must not change the versions of Spark's. -->
    <dependency>
      <groupId>org.apache.fory</groupId>
      <artifactId>fory-core</artifactId>
      <version>1.7.8</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- ctest runs the tests through the console launcher, so they are compiled with the rest. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-console</artifactId>
      <version>1.14.1</version>
    </dependency>
  </dependencies>

  <build>
    <directory>${output}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <compileSourceRoots>
            <root>${project.basedir}/src/main/java</root>
            <root>${project.basedir}/../../bench/jvm</root>
            <root>${project.basedir}/../../tools/jvm</root>
            <root>${project.basedir}/../../examples/spark</root>
          </compileSourceRoots>
          <failOnWarning>true</failOnWarning>
          <compilerArgs>
            <arg>-Xlint:all,-path,-processing,-classfile</arg>
            <arg>-proc:none</arg>
            <!-- Compiled against the add-on's source, and run with its jar. -->
            <arg>--source-path</arg>
            <arg>${project.basedir}/../../spark-addon/src/main/java</arg>
            <arg>-implicit:none</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${output}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
