package dev.poolbench.pool;

import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.Bounded;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A view of a queue of tickets as the callers' own tasks. A task that is put in gets a ticket. */
final class TicketQueue extends AbstractQueue<Runnable>
    implements BlockingQueue<Runnable>, Bounded {
  private final BlockingQueue<Runnable> tickets;
  private final UnaryOperator<Runnable> issue;

  TicketQueue(BlockingQueue<Runnable> tickets, UnaryOperator<Runnable> issue) {
    this.tickets = tickets;
    this.issue = issue;
  }

  @Override
  public boolean offer(Runnable task) {
    return tickets.offer(issue.apply(requireNonNull(task)));
  }

  @Override
  public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
    return tickets.offer(issue.apply(requireNonNull(task)), timeout, unit);
  }

  @Override
  public void put(Runnable task) throws InterruptedException {
    tickets.put(issue.apply(requireNonNull(task)));
  }

  @Override
  public @Nullable Runnable poll() {
    return own(tickets.poll());
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return own(tickets.poll(timeout, unit));
  }

  @Override
  public Runnable take() throws InterruptedException {
    return Ticket.unwrap(tickets.take());
  }

  @Override
  public @Nullable Runnable peek() {
    return own(tickets.peek());
  }

  @Override
  public int size() {
    return tickets.size();
  }

  @Override
  public boolean isEmpty() {
    return tickets.isEmpty();
  }

  @Override
  public int remainingCapacity() {
    return tickets.remainingCapacity();
  }

  /** By ticket, since an iterator's remove cannot say that a worker got there first. */
  @Override
  public boolean remove(@Nullable Object task) {
    for (Runnable ticket : tickets) {
      if (Objects.equals(task, Ticket.unwrap(ticket)) && tickets.remove(ticket)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int drainTo(Collection<? super Runnable> sink) {
    return drainTo(sink, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super Runnable> sink, int maxTasks) {
    if (requireNonNull(sink) == this) {
      throw new IllegalArgumentException("a queue cannot be drained into itself");
    }
    List<Runnable> drained = new ArrayList<>();
    tickets.drainTo(drained, maxTasks);
    drained.forEach(ticket -> sink.add(Ticket.unwrap(ticket)));
    return drained.size();
  }

  @Override
  public Iterator<Runnable> iterator() {
    Iterator<Runnable> each = tickets.iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return each.hasNext();
      }

      @Override
      public Runnable next() {
        return Ticket.unwrap(each.next());
      }

      @Override
      public void remove() {
        each.remove();
      }
    };
  }

  @Override
  public Spliterator<Runnable> spliterator() {
    return Spliterators.spliterator(this, tickets.spliterator().characteristics());
  }

  @Override
  public int getCapacity() {
    return Blueprint.capacityOf(tickets);
  }

  private static @Nullable Runnable own(@Nullable Runnable ticket) {
    return ticket == null ? null : Ticket.unwrap(ticket);
  }
}
