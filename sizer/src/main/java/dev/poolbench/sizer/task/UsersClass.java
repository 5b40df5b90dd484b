package dev.poolbench.sizer.task;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.model.BadInputException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.List;

/** Looks up a class that a flag names. */
final class UsersClass {
  private UsersClass() {}

  /** Runs none of its code. Throws {@link BadInputException} if the class will not do. */
  static Constructor<?> constructorOf(
      String flag, String name, ClassLoader loader, List<Class<?>> accepted, String inWords) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      require(
          accepted.stream().anyMatch(it -> it.isAssignableFrom(type)),
          flag + ": " + name + " is not " + inWords);
      require(!Modifier.isAbstract(type.getModifiers()), flag + ": " + name + " is abstract");
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.trySetAccessible();
      return constructor;
    } catch (ClassNotFoundException e) {
      throw new BadInputException(
          flag + ": no class " + name + " is on --class-path; a nested one is written Outer$Inner");
    } catch (NoSuchMethodException e) {
      throw new BadInputException(flag + ": " + name + " needs a constructor without arguments");
    } catch (LinkageError e) {
      throw new BadInputException(flag + ": " + name + " cannot be loaded: " + e);
    }
  }
}
