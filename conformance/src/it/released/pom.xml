<?xml version="1.0" encoding="UTF-8"?>
<!-- Compares the public types of two builds of epochal.jar. test-released.sh gives their paths. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>released</artifactId>
  <version>1</version>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.14.5</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <oldVersion>
            <file>
              <path>${released.jar}</path>
            </file>
          </oldVersion>
          <newVersion>
            <file>
              <path>${current.jar}</path>
            </file>
          </newVersion>
          <parameter>
            <includes>
              <include>dev.epochal.engine</include>
              <include>dev.epochal.junit</include>
              <include>dev.epochal.cli.Epochal</include>
              <include>dev.epochal.engines.Engine</include>
              <include>dev.epochal.engines.Engine$Copyable</include>
              <include>dev.epochal.history.Move</include>
              <include>dev.epochal.history.Move$Given</include>
              <include>dev.epochal.history.Observation</include>
            </includes>
            <!-- Only what is included above is loaded. -->
            <ignoreMissingClassesByRegularExpressions>
              <regularExpression>org\.junit\..*</regularExpression>
              <regularExpression>picocli\..*</regularExpression>
            </ignoreMissingClassesByRegularExpressions>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
          </parameter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
