package dev.poolbench.pool.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubmittedTaskTest {
  private final List<Runnable> searchedFor = new ArrayList<>();
  private final SubmittedTask<Boolean> task =
      new SubmittedTask<>("own", () -> this.task.cancel(false), searchedFor::add);

  @Test
  void cancellation_searchesTheQueue_whileTheTaskWaits() {
    task.cancel(false);

    assertThat(searchedFor).containsExactly(task);
  }

  @Test
  void cancellation_doesNotSearch_onceTheTaskRuns() {
    task.run();

    assertThat(task).isCancelled();
    assertThat(searchedFor).isEmpty();
  }

  @Test
  void expiry_doesNotSearch() {
    new Expiry(1, dropped -> {}).drop(task);

    assertThat(task).isCancelled();
    assertThat(searchedFor).isEmpty();
  }

  @Test
  void onlyATaskThatHasRunToItsEnd_hasAResult() {
    SubmittedTask<String> plain = new SubmittedTask<>("own", () -> "result", null);
    assertThat(SubmittedTask.hasResult(plain)).isFalse();

    plain.run();
    task.run();

    assertThat(SubmittedTask.hasResult(plain)).isTrue();
    assertThat(SubmittedTask.hasResult(task)).isFalse();
  }
}
