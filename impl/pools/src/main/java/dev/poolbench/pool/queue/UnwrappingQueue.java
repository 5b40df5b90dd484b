package dev.poolbench.pool.queue;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.pool.task.WrappedTask;
import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Shows a queue of wrapped tasks as the callers' own. A task that is put in is wrapped. */
public final class UnwrappingQueue extends AbstractQueue<Runnable>
    implements ResizableQueue<Runnable> {
  private final ResizableQueue<Runnable> queue;
  private final UnaryOperator<Runnable> wrap;

  public UnwrappingQueue(ResizableQueue<Runnable> queue, UnaryOperator<Runnable> wrap) {
    this.queue = queue;
    this.wrap = wrap;
  }

  @Override
  public boolean offer(Runnable task) {
    return queue.offer(wrap.apply(requireNonNull(task)));
  }

  @Override
  public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
    return queue.offer(wrap.apply(requireNonNull(task)), timeout, unit);
  }

  @Override
  public void put(Runnable task) throws InterruptedException {
    queue.put(wrap.apply(requireNonNull(task)));
  }

  @Override
  public @Nullable Runnable poll() {
    return own(queue.poll());
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return own(queue.poll(timeout, unit));
  }

  @Override
  public Runnable take() throws InterruptedException {
    return WrappedTask.unwrap(queue.take());
  }

  @Override
  public @Nullable Runnable peek() {
    return own(queue.peek());
  }

  @Override
  public int size() {
    return queue.size();
  }

  @Override
  public boolean isEmpty() {
    return queue.isEmpty();
  }

  /** By wrapper, since an iterator's remove cannot say that a worker got there first. */
  @Override
  public boolean remove(@Nullable Object task) {
    for (Runnable wrapper : queue) {
      if (Objects.equals(task, WrappedTask.unwrap(wrapper)) && queue.remove(wrapper)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Iterator<Runnable> iterator() {
    Iterator<Runnable> each = queue.iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return each.hasNext();
      }

      @Override
      public Runnable next() {
        return WrappedTask.unwrap(each.next());
      }

      @Override
      public void remove() {
        each.remove();
      }
    };
  }

  @Override
  public Spliterator<Runnable> spliterator() {
    return Spliterators.spliterator(this, queue.spliterator().characteristics());
  }

  @Override
  public int getCapacity() {
    return queue.getCapacity();
  }

  @Override
  public void setCapacity(int capacity) {
    queue.setCapacity(capacity);
  }

  private static @Nullable Runnable own(@Nullable Runnable wrapper) {
    return wrapper == null ? null : WrappedTask.unwrap(wrapper);
  }
}
