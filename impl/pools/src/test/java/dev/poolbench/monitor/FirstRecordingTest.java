package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.PoolFixture;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses a fresh copy of the library, whose event classes have yet to be loaded. */
@Timeout(60)
class FirstRecordingTest extends PoolFixture {
  private final CountDownLatch initialising = new CountDownLatch(1);

  /** Holds up the event class's initialiser at the gate, after Flight Recorder's own part of it. */
  private final class SlowLoader extends URLClassLoader {
    SlowLoader() {
      super(
          new URL[] {Recorded.class.getProtectionDomain().getCodeSource().getLocation()},
          getPlatformClassLoader());
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      if (name.equals(ManagementFactory.class.getName())) {
        initialising.countDown();
        pass(gate);
      }
      return super.loadClass(name);
    }
  }

  @Test
  void recordingThatStarts_whileABusyExecutorLoadsTheEvents_getsItsTasks(@TempDir Path folder)
      throws Exception {
    try (SlowLoader library = new SlowLoader();
        Recording recording = new Recording()) {
      @SuppressWarnings("unchecked")
      UnaryOperator<Runnable> decorator =
          (UnaryOperator<Runnable>)
              library
                  .loadClass(Recorded.class.getName())
                  .getMethod("decorator", String.class)
                  .invoke(null, "busy");
      java.lang.reflect.Field tasks = decorator.getClass().getDeclaredField("tasks");
      tasks.setAccessible(true);
      tasks.set(decorator, 1_000_000);
      Runnable task = () -> {};

      assertThat(decorator.apply(task)).as("it does not wait").isSameAs(task);
      initialising.await();
      recording.enable("dev.poolbench.Task");
      recording.start();
      gate.countDown();

      eventually(() -> !decorator.apply(task).equals(task));
      decorator.apply(task).run();
      Path file = folder.resolve("first.jfr");
      recording.dump(file);
      assertThat(RecordingFile.readAllEvents(file))
          .map(event -> event.getEventType().getName())
          .contains("dev.poolbench.Task", "dev.poolbench.TaskStep");
    }
  }
}
