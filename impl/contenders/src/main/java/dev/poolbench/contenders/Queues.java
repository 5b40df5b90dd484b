package dev.poolbench.contenders;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.UsersClassPath;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntFunction;

/** The values of the {@code queue} parameter: a built-in queue, a peer's, or anybody's class. */
public final class Queues {
  private static final String CONVERSANT = "conversant";
  private static final String OTHERWISE =
      "; implement dev.poolbench.testkit.QueueFactory to say how one is made, and name that class";

  /** Nothing says what another's queue does without a bound, so it is always given one. */
  private record Bounded(IntFunction<?> constructor) implements QueueFactory {
    @Override
    @SuppressWarnings("unchecked") // A queue that is made for other items fails at its first task.
    public BlockingQueue<Runnable> create(int capacity) {
      return (BlockingQueue<Runnable>) constructor.apply(capacity);
    }

    @Override
    public boolean canBeUnbounded() {
      return false;
    }
  }

  private Queues() {}

  /**
   * Looks a queue up.
   *
   * @throws IllegalArgumentException with a line for the user, if there is none such
   */
  public static QueueFactory named(String name) {
    if (name.equals(CONVERSANT)) {
      // Its default way of waiting is its fastest, and keeps using the CPU while idle.
      return new Bounded(capacity -> new DisruptorBlockingQueue<>(capacity));
    }
    String others = String.join(", ", Labelled.labels(BuiltInQueue.class)) + ", " + CONVERSANT;
    return Labelled.find(BuiltInQueue.class, name)
        .map(QueueFactory.class::cast)
        .orElseGet(() -> ofClass(name, "one of " + others + ", nor "));
  }

  /**
   * Looks a class up on the {@link UsersClassPath}: a {@link QueueFactory}, or a queue with an
   * {@code (int capacity)} constructor.
   *
   * @throws IllegalArgumentException with a line for the user, if it will not do
   */
  public static QueueFactory ofClass(String name) {
    return ofClass(name, "");
  }

  /**
   * The queue to give a pool. A pool takes its fast paths only with the queues of its own build of
   * the library, so one from the user's build gets that build's {@code task} and {@code lanes}.
   */
  public static QueueFactory forPool(PoolFactory pool, QueueFactory queue) {
    boolean inLibrary = queue == BuiltInQueue.TASK || queue == BuiltInQueue.LANES;
    if (!inLibrary
        || pool instanceof BuiltInPool
        || !pool.features().contains(Feature.STRICT)
        || !UsersClassPath.has(ThreadPool.class.getName())) {
      return queue;
    }
    String name = (queue == BuiltInQueue.TASK ? TaskQueue.class : LaneQueue.class).getName();
    QueueFactory theirs = ofClass(name);
    return capacity ->
        theirs.create(capacity == BuiltInQueue.UNBOUNDED ? Integer.MAX_VALUE : capacity);
  }

  private static QueueFactory ofClass(String name, String otherChoices) {
    try {
      Class<?> type = UsersClassPath.load(name);
      if (QueueFactory.class.isAssignableFrom(type)) {
        return UsersClassPath.newFactory(
            type.asSubclass(QueueFactory.class),
            it -> List.of(it.holdsTasks(), it.canBeBounded(), it.canBeUnbounded()));
      }
      if (!BlockingQueue.class.isAssignableFrom(type)) {
        throw new IllegalArgumentException(name + " is not a BlockingQueue" + OTHERWISE);
      }
      if (Modifier.isAbstract(type.getModifiers()) || !Modifier.isPublic(type.getModifiers())) {
        throw new IllegalArgumentException(name + " must be a public, concrete class" + OTHERWISE);
      }
      Constructor<?> constructor = type.getConstructor(int.class);
      return new Bounded(capacity -> call(constructor, capacity));
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "'"
              + name
              + "' is not "
              + otherChoices
              + "a class on --class-path; give its name with the package",
          e);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          name + " has no public constructor (int capacity)" + OTHERWISE, e);
    } catch (Error e) {
      // A static initialiser's own errors come as they are.
      throw new IllegalArgumentException(name + " cannot be loaded: " + Thrown.describe(e), e);
    }
  }

  private static Object call(Constructor<?> constructor, int capacity) {
    try {
      return constructor.newInstance(capacity);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "new %s(%d) failed: %s".formatted(constructor.getName(), capacity, Thrown.describe(e)),
          e);
    }
  }
}
