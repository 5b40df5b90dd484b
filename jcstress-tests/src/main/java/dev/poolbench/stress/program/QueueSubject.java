package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Subject.require;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.stress.program.Actor.Condition;
import dev.poolbench.stress.program.Item.Admission;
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

/** A queue, and the books on its items and its bound. Their order is Lincheck's business. */
final class QueueSubject implements Subject {
  /** Small, so that putters and takers both wait. Some queues take only a power of two. */
  record Setup(IntFunction<BlockingQueue<Object>> newQueue, int capacity, int used, int items)
      implements Supplier<QueueSubject> {
    static Setup draw(IntFunction<BlockingQueue<Object>> newQueue, SplittableRandom random) {
      int capacity = Generator.pick(List.of(1, 1, 2, 4), random);
      int used = random.nextInt(8) == 0 ? NEARLY_A_SEGMENT : 0;
      return new Setup(newQueue, capacity, used, random.nextInt(capacity + 1));
    }

    @Override
    public QueueSubject get() {
      QueueSubject subject = new QueueSubject(newQueue.apply(capacity));
      for (int i = 0; i < used; i++) {
        subject.offerSpare();
        subject.claim(subject.queue.poll());
      }
      for (int i = 0; i < items; i++) {
        subject.offerSpare();
      }
      return subject;
    }

    @Override
    public String toString() {
      return "a queue of capacity "
          + capacity
          + " that holds "
          + items
          + (used == 0 ? "" : ", after " + used + " have passed through");
    }
  }

  /** Lets a program of a few steps cross the end of an array of slots. */
  private static final int NEARLY_A_SEGMENT = 254;

  private static final int REFEREE = Generator.MOST_THREADS;

  /** A bound above this is taken for none. */
  private static final int LARGEST_TO_FILL = 4096;

  final BlockingQueue<Object> queue;
  final Condition room;
  final Condition item;

  /** The queue's own word, since some round their capacity up and some ignore it. */
  private final int firstBound;

  private final AtomicInteger highestBound;
  private volatile boolean resized;
  private boolean cleared;

  /** A list for each thread, so that keeping the books does not order the threads. */
  private final List<List<Item>> made =
      Stream.<List<Item>>generate(ArrayList::new).limit(REFEREE + 1).toList();

  private QueueSubject(BlockingQueue<Object> queue) {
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

  Item newItem(Actor actor) {
    return newItem(actor.index);
  }

  private Item newItem(int thread) {
    Item fresh = new Item(made.get(thread).size());
    made.get(thread).add(fresh);
    return fresh;
  }

  /** The last item that the actor made, or a new one. */
  Item latestItem(Actor actor) {
    List<Item> own = made.get(actor.index);
    return own.isEmpty() ? newItem(actor) : own.get(own.size() - 1);
  }

  private boolean offerSpare() {
    Item spare = newItem(REFEREE);
    boolean accepted = queue.offer(spare);
    spare.admission = accepted ? Admission.ACCEPTED : Admission.REFUSED;
    return accepted;
  }

  void claim(@Nullable Object taken) {
    if (taken != null) {
      ((Item) taken).claim();
    }
  }

  void noteSeen(Collection<?> items) {
    require(new HashSet<>(items).size() == items.size(), "one pass showed an item twice");
    for (Object shown : items) {
      require(shown != null, "the queue showed null");
      ((Item) shown).seen = true;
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
  public Optional<String> unfinishedBusiness() {
    int size = queue.size();
    return size > highestBound.get()
        ? Optional.of("the queue holds " + size + " items, past its bound of " + highestBound)
        : Optional.empty();
  }

  @Override
  public boolean windDown() {
    return false;
  }

  @Override
  public void audit() {
    int size = queue.size();
    Set<Object> leftOver = new HashSet<>();
    for (Object next = queue.poll(); next != null; next = queue.poll()) {
      claim(next);
      leftOver.add(next);
    }
    require(size == leftOver.size(), "the size is " + size + " with " + leftOver.size() + " items");
    made.forEach(own -> own.forEach(each -> each.audit(leftOver.contains(each), cleared)));
    auditBound(resized ? resizable().getCapacity() : firstBound);
  }

  /** A race that miscounts leaves its mark here, long after the moment has passed. */
  private void auditBound(int bound) {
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
