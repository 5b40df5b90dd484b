package dev.poolbench.measure.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.poolbench.measure.engine.Timing.Iterations;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSlicesTest {
  /** One slice does 100 operations in 25 ms. The other stalls, and does 10 in 250 ms. */
  @ParameterizedTest
  @CsvSource({"ops/ms, 4, 0.04, 0.4", "ms/op, 0.25, 25, 2.5"})
  void iteration_isAllTheOperationsOverAllTheTime(
      String unit, double quick, double stalled, double whole) throws IOException {
    ObjectNode result =
        (ObjectNode)
            new ObjectMapper()
                .readTree(
                    """
                    {"primaryMetric": {"scoreUnit": "%s", "rawData": [[%s, %s]]},
                     "secondaryMetrics": {
                       "slice.operations": {"scoreUnit": "#", "rawData": [[100, 10]]},
                       "gc.count": {"scoreUnit": "counts", "score": 3, "rawData": [[1, 2]]},
                       "gc.alloc.rate.norm": {"scoreUnit": "B/op", "rawData": [[8, 30]]}}}
                    """
                        .formatted(unit, quick, stalled));
    Iterations one = new Iterations(1, Timing.SLICE.multipliedBy(2));

    JsonSlices.join(result, new Timing(Iterations.NONE, one, Timing.JMH_TIMEOUT, true));

    assertThat(result.at("/primaryMetric/score").asDouble()).isCloseTo(whole, within(1e-9));
    assertThat(result.at("/primaryMetric/rawData/0")).hasSize(1);
    assertThat(result.at("/secondaryMetrics/gc.alloc.rate.norm/score").asDouble()).isEqualTo(10);
    assertThat(result.at("/secondaryMetrics/gc.count/score").asInt()).isEqualTo(3);
    assertThat(result.path("secondaryMetrics").has("slice.operations")).isFalse();
    assertThat(result.path("measurementTime").asText()).isEqualTo("50 ms");
  }
}
