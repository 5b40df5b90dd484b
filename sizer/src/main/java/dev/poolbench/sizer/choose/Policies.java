package dev.poolbench.sizer.choose;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.sizer.load.RejectionAwareTask;
import dev.poolbench.testkit.UsersClassPath;
import java.util.concurrent.RejectedExecutionHandler;

/** The values of {@code --policy}: a built-in policy, or the class of a handler. */
public final class Policies {
  private Policies() {}

  public static boolean isBuiltIn(String name) {
    return BuiltInPolicy.labels().contains(name);
  }

  /**
   * Makes a new handler.
   *
   * @throws IllegalArgumentException with a line for the user, if there is none such
   */
  public static RejectedExecutionHandler create(String name) {
    if (isBuiltIn(name)) {
      return RejectionAwareTask.recording(BuiltInPolicy.named(name));
    }
    try {
      Class<?> type = UsersClassPath.load(name);
      if (!RejectedExecutionHandler.class.isAssignableFrom(type)) {
        throw new IllegalArgumentException(name + " is not a RejectedExecutionHandler");
      }
      return UsersClassPath.newFactory(
          type.asSubclass(RejectedExecutionHandler.class), Object::getClass);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IllegalArgumentException(
          "'%s' is not one of %s, nor a class on --class-path"
              .formatted(name, String.join(", ", BuiltInPolicy.labels())),
          e);
    }
  }
}
