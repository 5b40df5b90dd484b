package dev.poolbench.contenders;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.QueueFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntFunction;

/** The values of the {@code queue} parameter: a built-in queue, a peer's, or anybody's class. */
public final class Queues {
  private static final String CONVERSANT = "conversant";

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
        .orElseGet(() -> new Bounded(constructorOf(name, "one of " + others + ", nor ")));
  }

  /**
   * The {@code (int capacity)} constructor of a class that the thread's context class loader knows.
   *
   * @throws IllegalArgumentException with a line for the user, if it will not do
   */
  public static IntFunction<?> constructorOf(String name) {
    return constructorOf(name, "");
  }

  private static IntFunction<?> constructorOf(String name, String otherChoices) {
    try {
      Class<?> type = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
      if (!BlockingQueue.class.isAssignableFrom(type)) {
        throw new IllegalArgumentException(name + " is not a BlockingQueue");
      }
      if (Modifier.isAbstract(type.getModifiers()) || !Modifier.isPublic(type.getModifiers())) {
        throw new IllegalArgumentException(name + " must be a public, concrete class");
      }
      Constructor<?> constructor = type.getConstructor(int.class);
      return capacity -> call(constructor, capacity);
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
          name + " needs a public constructor (int capacity); a subclass can add one", e);
    } catch (LinkageError e) {
      throw new IllegalArgumentException(
          name + " cannot be loaded: " + Objects.requireNonNullElse(e.getCause(), e), e);
    }
  }

  private static Object call(Constructor<?> constructor, int capacity) {
    try {
      return constructor.newInstance(capacity);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "new %s(%d) failed: %s"
              .formatted(
                  constructor.getName(), capacity, Objects.requireNonNullElse(e.getCause(), e)),
          e);
    }
  }
}
