package dev.poolbench.measure.report;

import java.util.List;

/** A section of the page that the author of some benchmarks fills. */
public record ReportSection(String heading, String text, Table table, List<LineChart> charts) {}
