package dev.poolbench.stress.program;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A new public operation fails the build until the programs can draw it. */
class StepsTest {
  @Test
  void everyOperationOfTheQueue_isDrawn() {
    assertThat(uncalled(TaskQueue.class, QueueSteps.class, QueueFixture.class)).isEmpty();
    assertThat(uncalled(LaneQueue.class, QueueSteps.class, QueueFixture.class)).isEmpty();
  }

  @Test
  void everyOperationOfThePool_isDrawn() {
    assertThat(uncalled(ThreadPool.class, PoolSteps.class, PoolFixture.class))
        // It waits for a future that nobody else can end, if shutdownNow takes its tasks.
        .containsExactly("invokeAny[java.util.Collection]");
  }

  @Test
  void aSeed_alwaysGivesTheSameProgram() {
    for (String target : List.of("TaskQueue", "built-cas")) {
      ProgramGenerator<?> generator = ProgramTargets.named(target);
      assertThat(generator.draw(7)).hasToString(generator.draw(7).toString());
      assertThat(generator.draw(7).toString()).isNotEqualTo(generator.draw(8).toString());
    }
  }

  private static List<String> uncalled(Class<?> api, Class<?>... steps) {
    Set<String> called =
        new ClassFileImporter()
            .importClasses(steps).stream()
                .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                .map(access -> access.getTarget())
                .filter(target -> target.getOwner().reflect().isAssignableFrom(api))
                .map(
                    target ->
                        target.getName()
                            + target.getRawParameterTypes().stream()
                                .map(JavaClass::getName)
                                .toList())
                .collect(toSet());
    return Stream.of(api.getMethods())
        .filter(method -> method.getDeclaringClass() != Object.class)
        .filter(method -> !Modifier.isStatic(method.getModifiers()))
        .map(
            method ->
                method.getName()
                    + Stream.of(method.getParameterTypes()).map(Class::getName).toList())
        .filter(signature -> !called.contains(signature))
        .toList();
  }
}
