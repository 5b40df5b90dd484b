package dev.poolbench.testkit.released;

import static java.lang.reflect.Modifier.FINAL;
import static java.lang.reflect.Modifier.PROTECTED;
import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static java.util.stream.Collectors.joining;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * An API as text: under the name of each type, a line for each thing that a program may rely on. A
 * later release may add lines, but for abstract methods, and may lose none.
 */
final class ApiListing {
  private static final String INDENT = "  ";
  private static final String EXTENSIBLE = "can be extended";
  private static final String ABSTRACT = "leaves to subtypes ";

  private ApiListing() {}

  /** Prints the listing of a release's jars, which must be on the class path as well. */
  public static void main(String[] jars) throws Exception {
    for (String jar : jars) {
      ModuleReference module = moduleAt(Path.of(jar));
      ModuleDescriptor descriptor = module.descriptor();
      Set<String> packages = descriptor.isAutomatic() ? descriptor.packages() : exports(module);
      try (ModuleReader reader = module.open()) {
        for (String file :
            reader.list().filter(f -> f.matches("[^-]+\\.class")).sorted().toList()) {
          Class<?> type = Class.forName(file.replace(".class", "").replace('/', '.'));
          if (packages.contains(type.getPackageName()) && isVisible(type)) {
            of(type).forEach(System.out::println);
          }
        }
      }
    }
  }

  static ModuleReference moduleAt(Path path) {
    return ModuleFinder.of(path).findAll().iterator().next();
  }

  static Set<String> exports(ModuleReference module) {
    return Set.copyOf(
        module.descriptor().exports().stream()
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .toList());
  }

  /** Leaves out what is inherited from the JDK, since that differs from one Java to the next. */
  static List<String> of(Class<?> type) {
    return Stream.concat(
            Stream.of(type.getName()),
            facts(type, owner -> owner.getClassLoader() == type.getClassLoader()).stream()
                .map(fact -> INDENT + fact))
        .toList();
  }

  /** What a program written against the listing would miss in the loader's classes. */
  static List<String> breaks(List<String> listing, ClassLoader loader) {
    Map<String, Set<String>> released = new HashMap<>();
    Set<String> current = new TreeSet<>();
    for (String line : listing) {
      if (line.startsWith(INDENT)) {
        current.add(line.strip());
      } else {
        current = new TreeSet<>();
        released.put(line, current);
      }
    }
    List<String> breaks = new ArrayList<>();
    released.forEach(
        (name, before) -> breaksOf(name, before, loader).forEach(b -> breaks.add(name + ": " + b)));
    return breaks;
  }

  private static Stream<String> breaksOf(String name, Set<String> before, ClassLoader loader) {
    Class<?> type;
    try {
      type = Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return Stream.of("is gone");
    }
    if (!isVisible(type)) {
      return Stream.of("is hidden");
    }
    Set<String> now = facts(type, owner -> true);
    return Stream.concat(
        before.stream()
            .filter(fact -> !fact.startsWith(ABSTRACT) && !now.contains(fact))
            .map(fact -> "lost '" + fact + "'"),
        now.stream()
            .filter(fact -> fact.startsWith(ABSTRACT) && before.contains(EXTENSIBLE))
            .filter(fact -> !before.contains(fact))
            .map(fact -> "newly " + fact));
  }

  private static Set<String> facts(Class<?> type, Predicate<Class<?>> listsMembersOf) {
    Set<String> facts = new TreeSet<>();
    boolean isAbstract = Modifier.isAbstract(type.getModifiers());
    boolean constructible = Stream.of(type.getDeclaredConstructors()).anyMatch(ApiListing::isApi);
    boolean extensible =
        !Modifier.isFinal(type.getModifiers())
            && !type.isSealed()
            && (constructible || type.isInterface());
    facts.add(
        modifiers(type.getModifiers())
            + (type.isInterface() ? "interface " : "class ")
            + variables(type.getTypeParameters()));
    if (extensible) {
      facts.add(EXTENSIBLE);
    }
    if (constructible && !isAbstract) {
      facts.add("can be instantiated");
    }
    addSupertypes(type, listsMembersOf, facts);
    Stream.of(type.getDeclaredConstructors())
        .filter(ApiListing::isApi)
        .forEach(made -> facts.add(modifiers(made.getModifiers()) + "new" + parameters(made)));
    for (Member member : members(type)) {
      boolean listed = listsMembersOf.test(member.getDeclaringClass());
      if (member instanceof Field field && listed) {
        facts.add(describe(field));
      } else if (member instanceof Method method) {
        boolean overridable = extensible && (method.getModifiers() & (FINAL | STATIC)) == 0;
        String call = method.getName() + parameters(method);
        if (overridable && Modifier.isAbstract(method.getModifiers())) {
          facts.add(ABSTRACT + call);
        }
        if (listed) {
          facts.add(
              modifiers(method.getModifiers())
                  + variables(method.getTypeParameters())
                  + method.getGenericReturnType().getTypeName()
                  + " "
                  + call);
          if (overridable) {
            facts.add("lets subtypes override " + call);
          }
        }
      }
    }
    return facts.stream()
        .map(fact -> fact.replaceAll("\\bjava\\.lang\\.(?=[A-Z])", "").strip())
        .collect(TreeSet::new, Set::add, Set::addAll);
  }

  private static void addSupertypes(Class<?> type, Predicate<Class<?>> follow, Set<String> facts) {
    List<Class<?>> raw = new ArrayList<>(List.of(type.getInterfaces()));
    List<Type> generic = new ArrayList<>(List.of(type.getGenericInterfaces()));
    if (type.getSuperclass() != null) {
      raw.add(type.getSuperclass());
      generic.add(type.getGenericSuperclass());
    }
    for (int i = 0; i < raw.size(); i++) {
      if (isVisible(raw.get(i))) {
        facts.add("is a " + generic.get(i).getTypeName());
      }
      if (follow.test(raw.get(i))) {
        addSupertypes(raw.get(i), follow, facts);
      }
    }
  }

  /** With those that it inherits, since a member may move to a supertype. */
  private static List<Member> members(Class<?> type) {
    List<Member> members = new ArrayList<>(List.of(type.getFields()));
    members.addAll(List.of(type.getMethods()));
    Set<String> overridden = new TreeSet<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        boolean nearest = overridden.add(method.getName() + List.of(method.getParameterTypes()));
        // A hidden supertype's public methods show only as bridges, which have lost their generics.
        boolean bridged = !isVisible(owner) && Modifier.isPublic(method.getModifiers());
        if (bridged || (nearest && Modifier.isProtected(method.getModifiers()))) {
          members.add(method);
        }
      }
      Stream.of(owner.getDeclaredFields()).filter(ApiListing::isApi).forEach(members::add);
    }
    return members;
  }

  /** The compiler copies a constant into its users, so its value is part of the API. */
  private static String describe(Field field) {
    String line =
        modifiers(field.getModifiers())
            + field.getGenericType().getTypeName()
            + " "
            + field.getName();
    if (!Modifier.isFinal(field.getModifiers())) {
      return line + " can be assigned";
    }
    boolean constant =
        Modifier.isStatic(field.getModifiers())
            && (field.getType().isPrimitive() || field.getType() == String.class);
    try {
      return constant && field.trySetAccessible() ? line + " = " + field.get(null) : line;
    } catch (IllegalAccessException e) {
      throw new LinkageError(line, e);
    }
  }

  private static String parameters(Executable executable) {
    List<Class<?>> checked =
        Stream.of(executable.getExceptionTypes())
            .filter(thrown -> !RuntimeException.class.isAssignableFrom(thrown))
            .toList();
    return "("
        + names(Stream.of(executable.getGenericParameterTypes()))
        + (executable.isVarArgs() ? "...)" : ")")
        + (checked.isEmpty() ? "" : " throws " + names(checked.stream()));
  }

  private static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Stream.of(variables)
            .map(each -> each.getName() + " extends " + names(Stream.of(each.getBounds())))
            .collect(joining("; ", "<", "> "));
  }

  private static String names(Stream<? extends Type> types) {
    return types.map(Type::getTypeName).collect(joining(", "));
  }

  private static String modifiers(int modifiers) {
    return Modifier.toString(modifiers & (PUBLIC | PROTECTED | STATIC)) + " ";
  }

  private static boolean isApi(Member member) {
    return (member.getModifiers() & (PUBLIC | PROTECTED)) != 0;
  }

  private static boolean isVisible(Class<?> type) {
    return (type.getModifiers() & (PUBLIC | PROTECTED)) != 0
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }
}
