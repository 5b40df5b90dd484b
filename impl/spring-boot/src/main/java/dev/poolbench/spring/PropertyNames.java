package dev.poolbench.spring;

import static java.util.stream.Collectors.toSet;
import static org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form.ORIGINAL;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Checks the names as they were written, which Boot's binder blurs. */
record PropertyNames(ConfigurableEnvironment environment) {
  private static final ConfigurationPropertyName POOLS =
      ConfigurationPropertyName.of(PoolbenchProperties.PREFIX + ".pools");
  private static final List<String> KEYS =
      Stream.of(PoolProperties.class.getRecordComponents())
          .map(key -> DataObjectPropertyName.toDashedForm(key.getName()))
          .toList();

  /**
   * Returns the bound names that are pools. {@code POOLBENCH_POOLS_MAILOUT_SIZE} sets the size of
   * {@code mail-out}, and the binder also makes a {@code mailout} of it, which is none.
   */
  List<String> poolsAmong(Collection<String> bound) {
    Map<String, String> spellings = new HashMap<>();
    for (String property : written(/* variables= */ false)) {
      ConfigurationPropertyName name = ConfigurationPropertyName.adapt(property, '.');
      if (POOLS.isAncestorOf(name)) {
        String pool = name.getElement(POOLS.getNumberOfElements(), ORIGINAL);
        String other = spellings.putIfAbsent(letters(pool), pool);
        if (other != null && !other.equals(pool)) {
          throw new InvalidConfigurationPropertyValueException(
              property,
              environment.getProperty(property),
              "Spring Boot cannot tell the pools '%s' and '%s' apart.".formatted(other, pool));
        }
      }
    }
    return bound.stream()
        .filter(pool -> spellings.getOrDefault(letters(pool), pool).equals(pool))
        .toList();
  }

  /** Refuses an environment variable that looks like one of ours, and sets nothing. */
  void checkVariables(Collection<String> pools) {
    Set<String> known =
        Stream.concat(
                Stream.of(PoolbenchProperties.TASK_EXECUTOR),
                pools.stream()
                    .map(PoolbenchProperties::prefixOf)
                    .flatMap(prefix -> KEYS.stream().map(key -> prefix + "." + key)))
            // Boot reads a variable with every dash left out, or with every dash as an underscore.
            .flatMap(property -> Stream.of(property.replace("-", ""), property))
            .map(PropertyNames::asVariable)
            .collect(toSet());
    for (String variable : written(/* variables= */ true)) {
      if (looksLikeOurs(asVariable(variable)) && !known.contains(asVariable(variable))) {
        throw new InvalidConfigurationPropertyValueException(
            variable,
            environment.getProperty(variable),
            "This environment variable sets nothing. The form is POOLBENCH_POOLS_<NAME>_<KEY>,"
                + " with no dash or underscore inside the name or the key.");
      }
    }
  }

  /** Others have the prefix too, such as Kubernetes's {@code POOLBENCH_SERVICE_HOST}. */
  private static boolean looksLikeOurs(String variable) {
    return variable.startsWith("POOLBENCH_")
        && (variable.matches("POOLBENCH_(POOLS?_|TASK).*|.*EXECUTOR")
            || KEYS.stream().anyMatch(key -> letters(variable).endsWith(letters(key))));
  }

  private List<String> written(boolean variables) {
    return environment.getPropertySources().stream()
        .filter(source -> (source instanceof SystemEnvironmentPropertySource) == variables)
        .flatMap(
            source ->
                source instanceof EnumerablePropertySource<?> listed
                    ? Stream.of(listed.getPropertyNames())
                    : Stream.empty())
        .toList();
  }

  private static String asVariable(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
  }
}
