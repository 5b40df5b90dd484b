package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolbench.contenders.BuiltInPool;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kotlin.Unit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.pastalab.fray.core.observers.TimelineCoverageType;
import org.pastalab.fray.core.randomness.ControlledRandomProvider;
import org.pastalab.fray.core.scheduler.PCTScheduler;
import org.pastalab.fray.core.scheduler.POSScheduler;
import org.pastalab.fray.core.scheduler.Scheduler;
import org.pastalab.fray.junit.plain.FrayInTestLauncher;

/** Lets Fray choose the interleavings: of the real classes, which must pass, and of broken ones. */
class SchedulesFray {
  private static final int SCHEDULES = Integer.getInteger("fray.schedules", 300);

  /** The schedulers take turns, since some faults are easy for one and beyond the other. */
  private static final int SCHEDULES_IN_A_TURN = 500;

  /** A search ends at the first bug, so this many are tried only if a fault escapes. */
  private static final int TURNS_TO_FIND_A_FAULT = 60;

  private static final int SECONDS_AT_MOST = 600;
  private static final Set<String> OURS_ONLY = Set.of("threadsFirstBurst", "resizersAndSubmitter");
  private static final List<String> QUEUES = List.of("queue", "lanes");

  /** On any other JDK the threads would run unscheduled, and pass by luck. */
  @BeforeAll
  static void runsOnFraysJdk() throws IOException {
    assertThat(Files.readString(Path.of(System.getProperty("java.home"), "release")))
        .contains("IMPLEMENTOR=Fray");
  }

  static Stream<Arguments> scenarios() {
    return Stream.concat(BuiltInPool.dropIns().stream().map(BuiltInPool::label), QUEUES.stream())
        .flatMap(
            target ->
                Stream.of(classFor(target).getDeclaredMethods())
                    .filter(method -> Modifier.isPublic(method.getModifiers()))
                    .map(Method::getName)
                    .sorted()
                    .filter(name -> !(target.equals("jdk") && OURS_ONLY.contains(name)))
                    .map(name -> Arguments.of(name, target)));
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void realClasses_pass(String scenario, String target) throws Exception {
    explore(scenario, target, getClass().getClassLoader(), SCHEDULES);
  }

  @ParameterizedTest
  @MethodSource("dev.poolbench.stress.BrokenPool#forFray")
  void fault_isCaught(BrokenPool pool, @TempDir Path folder) throws Exception {
    pool.compileInto(folder);
    try (URLClassLoader broken = FreshClasses.preferring(folder)) {
      Throwable found = null;
      int turns = 0;
      for (; found == null && turns < TURNS_TO_FIND_A_FAULT; turns++) {
        found =
            catchThrowable(
                () ->
                    explore(
                        pool.catcher.test(), pool.catcher.target(), broken, SCHEDULES_IN_A_TURN));
      }
      System.out.println(pool + ", in turn " + turns + ": " + found);
      assertThat(String.valueOf(found))
          .as("%s", pool)
          .containsAnyOf("AssertionError", "DeadlockException");
    }
  }

  private static Class<?> classFor(String target) {
    return QUEUES.contains(target) ? QueueScenarios.class : PoolScenarios.class;
  }

  private static void explore(String scenario, String target, ClassLoader loader, int schedules)
      throws ReflectiveOperationException {
    Class<?> type = loader.loadClass(classFor(target).getName());
    Method steps = type.getMethod(scenario);
    Runnable once =
        () -> {
          try {
            steps.invoke(type.getConstructors()[0].newInstance(target));
          } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof Error finding ? finding : new LinkageError(scenario, e);
          }
        };
    for (Scheduler scheduler : List.of(new PCTScheduler(), new POSScheduler())) {
      FrayInTestLauncher.INSTANCE.launchFray(
          once,
          scheduler,
          new ControlledRandomProvider(),
          schedules,
          SECONDS_AT_MOST,
          false,
          TimelineCoverageType.NONE,
          config -> Unit.INSTANCE);
    }
  }
}
