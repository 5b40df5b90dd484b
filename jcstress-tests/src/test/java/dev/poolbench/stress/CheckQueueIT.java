package dev.poolbench.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** {@code check --queue} and {@code --accept}, on queues that are not in the jar. */
@ExtendWith(TwoCpus.class)
class CheckQueueIT {
  @TempDir Path folder;

  @Test
  void priorityQueue_passesOnceItsDifferencesAreAccepted() throws Exception {
    Files.writeString(
        folder.resolve("known.txt"),
        """
        capacity_isTheBound
        order_isFifo
        order_betweenPutters_isFifo
        order_ofIteration_isFifo
        order_underContention_isFifoForEachPutter
        iterator_removes
        """);

    Launch run =
        Launch.jar(
            folder,
            "check --queue java.util.concurrent.PriorityBlockingQueue --accept known.txt --search 1"
                .split(" "));

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out())
        .contains("violation 0", "accepted 5", "iterator_removes is accepted, but passed")
        .containsPattern("pass +TakerWakeUp")
        .containsPattern("pass +generatedPrograms")
        .containsPattern("not applicable +LastFreeSlot +needs BOUND");
  }

  @Test
  void queueThatChecksThenActs_isCaughtByARace() throws Exception {
    compile(
        """
        private final int bound;
        public Faulty(int capacity) { bound = capacity; }
        public boolean offer(Object item) { return size() < bound && super.offer(item); }
        """);

    Launch run = check("--only", "LastFreeSlot");

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains("VIOLATION LastFreeSlot", "2 accepted");
  }

  @Test
  void queueThatLosesItems_isCaughtByAProgram_withACommandThatCatchesItAgain() throws Exception {
    compile(
        """
        public Faulty(int capacity) { super(capacity); }
        public boolean offer(Object item) { super.offer(item); return true; }
        """);

    Launch run = check("--only", "generatedPrograms");

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains("smallest program").containsPattern("Rerun: .* --seed \\d+ ");
    assertThat(run.rerun(folder).out()).contains("VIOLATION generatedPrograms");
  }

  @Test
  void queueThatTakesNull_isReportedWithTheCall() throws Exception {
    compile(
        """
        public Faulty(int capacity) { super(capacity); }
        public void put(Object item) {}
        """);

    assertThat(check("--only", "nullItem_isRefused").out())
        .contains("put(null) must throw NullPointerException, but it returned");
  }

  @Test
  void forkThatExitsWithZero_fails_evenIfItsRaceIsAccepted() throws Exception {
    compile(
        """
        public Faulty(int capacity) { super(capacity); }
        public Object poll() { System.exit(0); return null; }
        """);
    Files.writeString(folder.resolve("known.txt"), "SegmentHandOver");

    Launch run = check("--only", "SegmentHandOver", "--accept", "known.txt", "--report", "logs");

    assertThat(run.exitCode()).as("%s", run).isOne();
    assertThat(run.out()).contains("VIOLATION SegmentHandOver", "did not run to its end");
    assertThat(folder.resolve("logs/jcstress.log")).isNotEmptyFile();
  }

  private Launch check(String... more) throws Exception {
    return Launch.jar(
        folder,
        Stream.concat(
                List.of("check", "--queue", "Faulty", "--class-path", "mine").stream(),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private void compile(String members) throws IOException {
    Javac.compile(
        folder.resolve("mine"),
        Map.of(
            "Faulty",
            "public class Faulty extends java.util.concurrent.LinkedBlockingQueue<Object> { %s }"
                .formatted(members)));
  }
}
