package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestedTaskSizerTest {
  private final NestedTaskSizer sizer = new NestedTaskSizer();

  private static PoolSample at(int second, int busy, int queued) {
    return new PoolSample(second * 1_000_000_000L, busy, queued, 0, 0, WorkerStates.UNKNOWN);
  }

  @Test
  void fullPool_growsToTwiceItsWorkersAndBacklog() {
    assertThat(sizer.size(at(0, 10, 5), 10, 1)).isEqualTo(32);
    assertThat(sizer.size(at(1, 2, 5), 32, 1))
        .as("it lost a task, though it looks idle")
        .isEqualTo(33);
  }

  @ParameterizedTest
  @CsvSource({"10, 20", "40, 100"})
  void pool_shrinksToTwiceItsPeak_afterTenSeconds_ifThatIsMuchLess(int peak, int size) {
    assertThat(sizer.size(at(0, peak, 0), 100, 0)).isEqualTo(100);
    assertThat(sizer.size(at(9, 1, 0), 100, 0)).isEqualTo(100);
    assertThat(sizer.size(at(11, 1, 0), 100, 0)).isEqualTo(size);
  }

  @ParameterizedTest
  @CsvSource({"LOAD_FELL, 5, true", "LOAD_FELL, 15, false", "TASKS_WAIT, 5, false"})
  void secondStall_soonAfterAShrink_isASignOfNestedTasks(
      Decision.Reason between, int second, boolean nested) {
    sizer.noteStall(at(0, 1, 1));
    sizer.noteResize(new Resize(2, 1, between, ""));
    sizer.noteStall(at(second, 1, 1));

    assertThat(sizer.applies(at(second + 29, 1, 0))).isEqualTo(nested);
    assertThat(sizer.applies(at(second + 31, 1, 0))).isFalse();
  }
}
