package dev.poolbench.measure.run.schedule;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * How a run went. Its results are in the store.
 *
 * @param failures the cause of each
 * @param notes sentences for the user, such as which rows fell back to whole forks and why
 * @param timeForARound what one more round of a row would take
 */
public record RunSummary(
    Map<Selection, String> failures,
    List<String> notes,
    Function<RowKey, Duration> timeForARound) {}
