package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Fixture.require;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.stress.program.ProgramThread.Condition;
import dev.poolbench.stress.program.TrackedItem.Admission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A queue, and the record of its items and its bound. Lincheck tests their order. */
final class QueueFixture implements Fixture {
  /** Small, so that putters and takers both wait. Some queues take only a power of two. */
  record Setup(IntFunction<BlockingQueue<Object>> newQueue, int capacity, int used, int items)
      implements Supplier<QueueFixture> {
    static Setup draw(IntFunction<BlockingQueue<Object>> newQueue, SplittableRandom random) {
      int capacity = ProgramGenerator.pick(List.of(1, 1, 2, 4), random);
      int used = random.nextInt(8) == 0 ? NEARLY_A_SEGMENT : 0;
      return new Setup(newQueue, capacity, used, random.nextInt(capacity + 1));
    }

    @Override
    public QueueFixture get() {
      QueueFixture fixture = new QueueFixture(newQueue.apply(capacity));
      for (int i = 0; i < used; i++) {
        fixture.offerSpare();
        fixture.claim(fixture.queue.poll());
      }
      for (int i = 0; i < items; i++) {
        fixture.offerSpare();
      }
      return fixture;
    }

    @Override
    public String toString() {
      return "a queue of capacity %s that holds %s".formatted(capacity, items)
          + (used == 0 ? "" : ", after " + used + " have passed through");
    }
  }

  /** Lets a program of a few steps cross the end of an array of slots. */
  private static final int NEARLY_A_SEGMENT = 254;

  private static final int COORDINATOR = ProgramGenerator.MOST_THREADS;

  /** A bound above this is taken for none. */
  private static final int LARGEST_TO_FILL = 4096;

  final BlockingQueue<Object> queue;
  final Condition room;
  final Condition item;

  /** As the queue reports it, since some round their capacity up and some ignore it. */
  private final int firstBound;

  private final AtomicInteger highestBound;
  private volatile boolean resized;
  private boolean cleared;

  /** A list for each thread, so that recording does not order the threads. */
  private final List<List<TrackedItem>> made =
      Stream.<List<TrackedItem>>generate(ArrayList::new).limit(COORDINATOR + 1).toList();

  private QueueFixture(BlockingQueue<Object> queue) {
    this.queue = queue;
    firstBound = queue.remainingCapacity();
    highestBound = new AtomicInteger(firstBound);
    room = new Condition("there is room", this::hasRoom, this::makeRoom);
    item = new Condition("there is an item", () -> !queue.isEmpty(), this::offerSpare);
  }

  private boolean hasRoom() {
    return queue.remainingCapacity() > 0 || queue.isEmpty();
  }

  /** One item is enough, unless the capacity was lowered far below the size. */
  private void makeRoom() {
    int excess = resized ? queue.size() - resizable().getCapacity() : 0;
    do {
      claim(queue.poll());
    } while (excess-- > 0);
  }

  TrackedItem newItem(ProgramThread actor) {
    return newItem(actor.index);
  }

  private TrackedItem newItem(int thread) {
    TrackedItem fresh = new TrackedItem(made.get(thread).size());
    made.get(thread).add(fresh);
    return fresh;
  }

  /** The last item that the thread made, or a new one. */
  TrackedItem latestItem(ProgramThread actor) {
    List<TrackedItem> own = made.get(actor.index);
    return own.isEmpty() ? newItem(actor) : own.get(own.size() - 1);
  }

  private boolean offerSpare() {
    TrackedItem spare = newItem(COORDINATOR);
    boolean accepted = queue.offer(spare);
    spare.admission = accepted ? Admission.ACCEPTED : Admission.REFUSED;
    return accepted;
  }

  void claim(@Nullable Object taken) {
    if (taken != null) {
      ((TrackedItem) taken).claim();
    }
  }

  void noteSeen(Collection<?> items) {
    require(new HashSet<>(items).size() == items.size(), "one pass showed an item twice");
    for (Object shown : items) {
      require(shown != null, "the queue showed null");
      ((TrackedItem) shown).seen = true;
    }
  }

  void noteCleared() {
    cleared = true;
  }

  void noteSize(int size) {
    // Lowering the capacity spends an empty slot, which size() may count for a moment.
    require(size >= 0 && (size <= firstBound || resized), "the size was " + size);
  }

  void setCapacity(int capacity) {
    resized = true;
    highestBound.accumulateAndGet(capacity, Math::max);
    resizable().setCapacity(capacity);
  }

  private ResizableQueue<Object> resizable() {
    return (ResizableQueue<Object>) queue;
  }

  @Override
  public Optional<String> findStall() {
    int size = queue.size();
    return size > highestBound.get()
        ? Optional.of("the queue holds " + size + " items, past its bound of " + highestBound)
        : Optional.empty();
  }

  @Override
  public boolean stepTowardsEnd() {
    return false;
  }

  @Override
  public void verify() {
    int size = queue.size();
    Set<Object> leftOver = new HashSet<>();
    for (Object next = queue.poll(); next != null; next = queue.poll()) {
      claim(next);
      leftOver.add(next);
    }
    require(size == leftOver.size(), "the size is " + size + " with " + leftOver.size() + " items");
    made.forEach(own -> own.forEach(each -> each.verify(leftOver.contains(each), cleared)));
    verifyBound(resized ? resizable().getCapacity() : firstBound);
  }

  /** A race that corrupts the count shows here, however long ago it happened. */
  private void verifyBound(int bound) {
    if (bound > LARGEST_TO_FILL) {
      return;
    }
    int taken = 0;
    while (taken <= bound && offerSpare()) {
      taken++;
    }
    require(
        taken == bound, "emptied, the queue takes " + taken + " items with a bound of " + bound);
  }

  @Override
  public void abandon() {
    // A queue has no threads of its own.
  }
}
