<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.poolbench</groupId>
    <artifactId>poolbench</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jcstress-tests</artifactId>
  <description>The races, the broken pools that prove them, and the check of any executor or queue.</description>

  <properties>
    <main.class>dev.poolbench.stress.cli.StressMain</main.class>
    <skipRaces>false</skipRaces>
    <fray.version>0.9.2</fray.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.poolbench</groupId>
      <artifactId>contenders</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>${jcstress.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.20.0</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>jcstress</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jcstress</groupId>
              <artifactId>jcstress-core</artifactId>
              <version>${jcstress.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- jcstress's processor would write an empty list of races over the real one. -->
              <proc>none</proc>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <skip>${skipRaces}</skip>
          <!-- Fray's plugin points these two at its own JDK. -->
          <jvm>${java.home}/bin/java</jvm>
          <!-- These tests compile a little and wait for other JVMs, which need the CPUs. -->
          <argLine>-ea -XX:TieredStopAtLevel=1</argLine>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 2
            </configurationParameters>
          </properties>
          <environmentVariables>
            <!-- For the broken pools, whose lost wake-ups would otherwise cost 10 s each. -->
            <POOLBENCH_TIMEOUT_MS>1000</POOLBENCH_TIMEOUT_MS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Needs -Dfray.jdk=FOLDER, a JDK 25 that has jmods. scripts/fray sees to that. -->
      <id>fray</id>
      <dependencies>
        <dependency>
          <groupId>org.pastalab.fray</groupId>
          <artifactId>fray-junit</artifactId>
          <version>${fray.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <version>3.6.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/fray/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.pastalab.fray.maven</groupId>
            <artifactId>fray-plugins-maven</artifactId>
            <version>${fray.version}</version>
            <executions>
              <execution>
                <goals>
                  <goal>prepare-fray</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <originalJdkPath>${fray.jdk}</originalJdkPath>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <!-- Fray runs one thread at a time. -->
              <forkCount>2</forkCount>
              <redirectTestOutputToFile>true</redirectTestOutputToFile>
              <includes>
                <include>**/*Fray.java</include>
              </includes>
              <systemPropertyVariables>
                <jdk>${java.home}</jdk>
                <fray.workDir>${project.build.directory}/fray/report-${surefire.forkNumber}</fray.workDir>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
