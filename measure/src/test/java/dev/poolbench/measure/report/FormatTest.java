package dev.poolbench.measure.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.model.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
  private static final Table TABLE =
      new Table(
          List.of("name", "score"), List.of(List.of("=a|<b>\nc", -1.5), List.of("d", Double.NaN)));

  @Test
  void table_alignsItsColumns_andKeepsARowOnOneLine() {
    assertThat(Format.TABLE.render(TABLE).lines())
        .containsExactly("name      score", "=a|<b> c  -1.5", "d         NaN");
  }

  @Test
  void markdown_escapesMarkup() {
    assertThat(Format.MARKDOWN.render(TABLE).lines())
        .startsWith("| name | score |", "| --- | --- |", "| =a\\|&lt;b&gt; c | -1.5 |");
  }

  @Test
  void csv_disarmsAFormula_butNotANegativeNumber() {
    assertThat(Format.CSV.render(TABLE)).isEqualTo("name,score\n\"'=a|<b>\nc\",-1.5\nd,\n");
  }

  @Test
  void json_hasNullForNoNumber() {
    assertThat(Format.JSON.render(TABLE))
        .containsIgnoringWhitespaces("\"score\": -1.5", "\"score\": null");
  }

  @ParameterizedTest
  @CsvSource({
    "880804, us, 0.881 s",
    "54889, ns/op, 54.9 µs/op",
    "12.3, ops/us, 12.3 M ops/s",
    "0.04, ops/ms, 40 ops/s",
    "0, ms, 0 ms",
    "31720, B/op, 31720 B/op"
  })
  void amount_isInTheUnitThatSuitsIt(double value, String unit, String shown) {
    assertThat(Figures.amount(value, Unit.parse(unit))).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({"0.00123456, 0.00123", "12.345, 12.3", "99.96, 100", "123456.7, 123457", "2.50, 2.5"})
  void figure_hasThreeDigits_orItsWholePart(double value, String shown) {
    assertThat(Figures.of(value)).isEqualTo(shown);
  }
}
