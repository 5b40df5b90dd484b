package dev.poolbench.measure.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
  private static final List<String> IN_LIBRARY =
      List.of("a.Bench.run", "a.Cart.total", "lib.Json.write", "java.util.Arrays.copyOf");
  private static final List<String> ELSEWHERE = List.of("a.Bench.run", "a.Tax.rate");

  private final Profile base = new Profile(Map.of(IN_LIBRARY, 0.3, ELSEWHERE, 0.7));
  private final Profile candidate =
      new Profile(Map.of(IN_LIBRARY, 0.5, ELSEWHERE, 0.5)).scaled(1.4);

  @ParameterizedTest
  @CsvSource({"a.Cart, a.Cart.total", "a.Unloaded, lib.Json.write"})
  void growth_goesToTheChangedCaller_orElseToTheLastMethodOutsideTheJdk(
      String changed, String named) {
    Map.Entry<String, Double> most = candidate.growthOver(base, Set.of(changed)).get(0);

    assertThat(most.getKey()).isEqualTo(named);
    assertThat(most.getValue()).isCloseTo(0.4, within(1e-9));
  }

  @Test
  void flameGraph_isDifferential_andNamesStayText(@TempDir Path folder) throws IOException {
    Path page = folder.resolve("graph.html");

    FlameGraphPage.write(
        "size=<img src=x>",
        base,
        new Profile(Map.of(IN_LIBRARY, 0.7, List.of("a.<!--.m"), 0.1)),
        page);

    assertThat(page).content(UTF_8).contains("d=4000", "img src=x").doesNotContain("<img", "<!--.");
  }
}
