package dev.poolbench.stress.fork;

import dev.poolbench.contenders.Queues;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.testkit.UsersClassPath;
import dev.poolbench.testkit.contract.QueueFeature;
import dev.poolbench.testkit.contract.queue.Item;
import dev.poolbench.testkit.contract.queue.ItemQueueFactory;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** The queue under test. One fork tests one, named in its environment. */
public final class QueueUnderTest {
  /** The environment variable that holds the name of the class. */
  public static final String VARIABLE = "POOLBENCH_QUEUE";

  /** What {@link #withRoomFor} fills a queue with. */
  public static final Item FILLER = new Item("filler");

  private static final String NAME =
      System.getenv().getOrDefault(VARIABLE, TaskQueue.class.getName());
  private static final ItemQueueFactory TYPE = new ItemQueueFactory(Queues.ofClass(NAME)::create);
  private static final ClassLoader CONTEXT = UsersClassPath.contextFor(List.of(NAME));

  private static final class Smallest {
    static final int BOUND = TYPE.boundFor(1).orElseThrow();
  }

  private QueueUnderTest() {}

  public static BlockingQueue<Item> create(int capacity) {
    RaceTimeout.noteProgress();
    Thread.currentThread().setContextClassLoader(CONTEXT);
    return TYPE.create(capacity);
  }

  /** The smallest queue, with no free slot or one. Needs {@link QueueFeature#BOUND}. */
  public static BlockingQueue<Item> withRoomFor(int items) {
    BlockingQueue<Item> queue = create(1);
    for (int held = items; held < Smallest.BOUND; held++) {
      queue.add(FILLER);
    }
    return queue;
  }
}
