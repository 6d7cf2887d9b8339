<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tufa</groupId>
    <artifactId>tufa-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tufa-spark</artifactId>
  <description>Runs queries over files on Apache Spark.</description>

  <properties>
    <spark.version>4.3.0</spark.version>
    <!-- With true, the tests are the long ones that docs/testing.md describes. -->
    <tufa.thorough>false</tufa.thorough>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Spark runs this, in its own version. -->
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-client-api</artifactId>
        <version>3.5.0</version>
      </dependency>
      <!-- Spark SQL names an older one, which does not go with the rest of parquet-java here. -->
      <dependency>
        <groupId>org.apache.parquet</groupId>
        <artifactId>parquet-column</artifactId>
        <version>${parquet.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- Spark comes first, so that it gets the versions of shared libraries that it has in a cluster. -->
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only to race against. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-planner</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-bench</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-sqllogictest</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>tufa-spark</finalName>
    <plugins>
      <!-- The tests run the two jars that users get, and Spark must bring those to the executors. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <additionalClasspathElements>
            <element>${project.basedir}/../jdbc/target/tufa.jar</element>
          </additionalClasspathElements>
          <classpathDependencyExcludes>
            <exclude>dev.tufa:tufa-exec</exclude>
            <exclude>dev.tufa:tufa-adapter</exclude>
            <exclude>dev.tufa:tufa-planner</exclude>
            <exclude>dev.tufa:tufa-jdbc</exclude>
            <exclude>org.apache.calcite*</exclude>
            <exclude>org.slf4j:slf4j-nop</exclude>
          </classpathDependencyExcludes>
          <argLine>-Xmx2g</argLine>
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
          <systemPropertyVariables>
            <bench.data>${project.basedir}/../bench/target/data</bench.data>
            <tufa.thorough>${tufa.thorough}</tufa.thorough>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
