package dev.poolbench.advice;

import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.compare.Tolerances;

/** What a speed ratio shows. */
enum SpeedVerdict {
  FASTER(""),
  SLOWER(""),
  TIE(" ="),
  UNCLEAR(" ?");

  /** A smaller lead is no reason to choose, however sure it is: another machine may undo it. */
  private static final double LEAST_LEAD = 1 + Tolerances.USUAL;

  /** An interval that reaches further from 1 shows no tie, but only a lack of data. */
  private static final double WIDEST_TIE = 1.4;

  final String mark;

  SpeedVerdict(String mark) {
    this.mark = mark;
  }

  static SpeedVerdict of(Ratio speed) {
    if (!speed.hasInterval()) {
      return UNCLEAR;
    }
    if (speed.low() > 1 && speed.value() >= LEAST_LEAD) {
      return FASTER;
    }
    if (speed.high() < 1 && speed.value() <= 1 / LEAST_LEAD) {
      return SLOWER;
    }
    boolean isClose = speed.value() < LEAST_LEAD && speed.value() > 1 / LEAST_LEAD;
    return isClose && speed.high() <= WIDEST_TIE && speed.low() >= 1 / WIDEST_TIE ? TIE : UNCLEAR;
  }
}
