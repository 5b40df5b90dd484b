package dev.poolbench.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dependencies point one way. The library's own tests look inside its {@code pool} package. */
class ArchitectureTest {
  private static final String ROOT = "dev.poolbench.";

  /** A package or module, then those that it may use. */
  private static final String LAYERS =
      """
      internal:
      queue: internal
      reject: internal
      monitor: internal queue reject
      pool: internal queue monitor reject
      tune: internal monitor pool
      testkit: queue reject pool
      contenders: queue reject pool testkit
      measure.model:
      measure.io: measure.model
      measure.run.launch: measure.model measure.io
      measure.run.slices: measure.model measure.run.launch
      measure.run.store: measure.model measure.io measure.run.launch
      measure.run.schedule: measure.model measure.run.launch measure.run.slices measure.run.store
      measure.compare: measure.model
      measure.report: measure.model measure.compare
      measure.trend: measure.model measure.io measure.compare measure.report
      measure.gate: measure.model measure.io measure.compare measure.report measure.run
      measure.cli: measure.gate measure.model measure.io measure.compare measure.report measure.trend measure.run
      sizer.load: reject testkit contenders
      sizer.trace: measure.model measure.io sizer.load
      sizer.search: testkit contenders measure.model measure.report sizer.load sizer.trace
      sizer.task: testkit measure.model measure.report sizer.load sizer.trace sizer.search
      sizer.choose: testkit contenders measure.model measure.compare measure.report sizer.load sizer.search
      sizer.output: reject contenders measure.model measure.compare measure.report sizer.search sizer.choose
      sizer.cli: testkit contenders measure sizer
      shifting: monitor pool tune testkit contenders sizer.load
      bench: monitor pool testkit contenders measure.io sizer.load shifting
      suite: reject testkit contenders measure.model measure.run sizer.load shifting bench
      advice: measure.model measure.compare measure.report shifting bench
      cli: testkit contenders measure sizer.load bench suite sizer.cli advice
      """;

  private static JavaClasses ours;

  @BeforeAll
  static void readClasses() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    ours =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("jmh_generated"))
            .importPackages("dev.poolbench");
  }

  private static String[] packages(Stream<String> names) {
    return names.map(name -> ROOT + name + "..").toArray(String[]::new);
  }

  static Stream<String> layers() {
    return LAYERS.lines();
  }

  @ParameterizedTest
  @MethodSource("layers")
  void layer_usesOnlyThoseListed(String line) {
    String[] allowed = packages(Stream.of(line.split(":? |:")));

    noClasses()
        .that()
        .resideInAPackage(allowed[0])
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage(ROOT + ".")
                .and(JavaClass.Predicates.resideOutsideOfPackages(allowed)))
        .check(ours);
  }

  @Test
  void everyClass_isInALayer() {
    classes()
        .should()
        .resideInAnyPackage(packages(layers().map(line -> line.split(":", 2)[0])))
        .check(ours);
  }
}
