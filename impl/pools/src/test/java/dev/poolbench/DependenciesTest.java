package dev.poolbench;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.poolbench.internal.Daemons;
import dev.poolbench.internal.JmxNames;
import dev.poolbench.internal.Uncaught;
import dev.poolbench.pool.PoolBuilder;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  private static final JavaClasses LIBRARY = new ClassFileImporter().importPath("target/classes");

  @Test
  void packages_formNoCycle() {
    slices().matching("dev.poolbench.(**)").should().beFreeOfCycles().check(LIBRARY);
  }

  /** Beside the exported packages, it shares three helpers that know nothing of a pool. */
  @Test
  void selfSizing_usesOnlyThePoolsPublicApi() {
    classes()
        .that()
        .resideInAPackage("dev.poolbench.tune")
        .should()
        .onlyDependOnClassesThat(
            resideOutsideOfPackages("dev.poolbench.pool.*", "dev.poolbench.internal")
                .or(belongToAnyOf(Daemons.class, JmxNames.class, Uncaught.class)))
        .check(LIBRARY);
  }

  /** The public API has the builder make pools, and the pools hand out and take a builder. */
  @Test
  void files_formNoCycle_exceptThroughTheBuilder() {
    slices()
        .assignedFrom(new ByFile())
        .should()
        .beFreeOfCycles()
        .ignoreDependency(alwaysTrue(), equivalentTo(PoolBuilder.class))
        .check(LIBRARY);
  }

  private static final class ByFile implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      return SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""));
    }

    @Override
    public String getDescription() {
      return "source files";
    }
  }
}
