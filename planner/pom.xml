<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tufa</groupId>
    <artifactId>tufa-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tufa-planner</artifactId>
  <description>From SQL text to a physical plan.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-adapter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-exec</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-exec</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The parser: unpack Calcite's template, expand our grammar over it, and run JavaCC on the result. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>unpack-calcite-grammar</id>
            <phase>initialize</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.calcite</groupId>
                  <artifactId>calcite-core</artifactId>
                  <includes>codegen/templates/Parser.jj,codegen/default_config.fmpp</includes>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}/calcite</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.googlecode.fmpp-maven-plugin</groupId>
        <artifactId>fmpp-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>expand-grammar</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>generate</goal>
            </goals>
            <configuration>
              <cfgFile>${project.basedir}/src/main/codegen/config.fmpp</cfgFile>
              <templateDirectory>${project.basedir}/src/main/codegen/templates</templateDirectory>
              <outputDirectory>${project.build.directory}/grammar</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>javacc-maven-plugin</artifactId>
        <version>3.2.1</version>
        <executions>
          <execution>
            <id>generate-parser</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>javacc</goal>
            </goals>
            <configuration>
              <sourceDirectory>${project.build.directory}/grammar</sourceDirectory>
              <!-- Listing the expected tokens costs time on every choice, and our errors do not show them. -->
              <errorReporting>false</errorReporting>
              <!-- Every choice takes the first alternative that fits, so the warnings about conflicts say nothing. -->
              <sanityCheck>false</sanityCheck>
              <supportClassVisibilityPublic>false</supportClassVisibilityPublic>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
