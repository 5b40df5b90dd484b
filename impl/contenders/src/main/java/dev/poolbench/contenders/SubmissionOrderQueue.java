package dev.poolbench.contenders;

import static java.util.Objects.requireNonNull;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code PriorityBlockingQueue} that ranks tasks by arrival, so that it takes any task. */
final class SubmissionOrderQueue extends AbstractQueue<Runnable>
    implements BlockingQueue<Runnable> {
  private record Entry(long rank, Runnable task) {}

  private final AtomicLong nextRank = new AtomicLong();
  private final BlockingQueue<Entry> heap =
      new PriorityBlockingQueue<>(16, Comparator.comparingLong(Entry::rank));

  @Override
  public boolean offer(Runnable task) {
    return heap.offer(new Entry(nextRank.getAndIncrement(), requireNonNull(task)));
  }

  @Override
  public boolean offer(Runnable task, long timeout, TimeUnit unit) {
    return offer(task);
  }

  @Override
  public void put(Runnable task) {
    add(task);
  }

  @Override
  public @Nullable Runnable poll() {
    return taskOf(heap.poll());
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return taskOf(heap.poll(timeout, unit));
  }

  @Override
  public Runnable take() throws InterruptedException {
    return heap.take().task();
  }

  @Override
  public @Nullable Runnable peek() {
    return taskOf(heap.peek());
  }

  @Override
  public boolean remove(@Nullable Object task) {
    return snapshot().anyMatch(entry -> entry.task().equals(task) && heap.remove(entry));
  }

  @Override
  public boolean removeIf(Predicate<? super Runnable> filter) {
    return heap.removeIf(entry -> filter.test(entry.task()));
  }

  @Override
  public int drainTo(Collection<? super Runnable> sink) {
    return drainTo(sink, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super Runnable> sink, int maxTasks) {
    List<Entry> drained = new ArrayList<>();
    heap.drainTo(drained, maxTasks);
    drained.forEach(entry -> sink.add(entry.task()));
    return drained.size();
  }

  @Override
  public int size() {
    return heap.size();
  }

  @Override
  public int remainingCapacity() {
    return Integer.MAX_VALUE;
  }

  @Override
  public Iterator<Runnable> iterator() {
    Iterator<Entry> entries = snapshot().iterator();
    return new Iterator<>() {
      private @Nullable Entry returned;

      @Override
      public boolean hasNext() {
        return entries.hasNext();
      }

      @Override
      public Runnable next() {
        returned = entries.next();
        return returned.task();
      }

      @Override
      public void remove() {
        heap.remove(returned);
      }
    };
  }

  private Stream<Entry> snapshot() {
    return Stream.of(heap.toArray(new Entry[0])).sorted(Comparator.comparingLong(Entry::rank));
  }

  private static @Nullable Runnable taskOf(@Nullable Entry entry) {
    return entry == null ? null : entry.task();
  }
}
