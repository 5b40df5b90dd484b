package dev.poolbench.sizer.proof;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.random.RandomGenerator;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** Waits for 4 to 12 ms, and then holds one of eight connections for 5 to 15 ms. */
public final class JdbcWorkload implements Workload {
  private static final int CONNECTIONS = 8;
  private static final int ACCOUNTS = 10_000;
  private static final String DEPOSIT = "UPDATE account SET balance = balance + 1 WHERE id = ?";

  private final HikariDataSource connections;

  public JdbcWorkload() throws SQLException {
    // Not through DriverManager, which may not see a driver on another class loader.
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:" + UUID.randomUUID());
    HikariConfig config = new HikariConfig();
    config.setDataSource(database);
    config.setMaximumPoolSize(CONNECTIONS);
    config.setAutoCommit(false);
    connections = new HikariDataSource(config);
    try (Connection connection = connections.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE ALIAS NETWORK FOR '" + JdbcWorkload.class.getName() + ".network'");
      sql.execute("CREATE TABLE account (id INT PRIMARY KEY, balance BIGINT)");
      sql.execute("INSERT INTO account SELECT X, 0 FROM SYSTEM_RANGE(1, " + ACCOUNTS + ")");
      connection.commit();
    }
  }

  /** Stands for the round trips to a database on another machine. H2 calls it. */
  public static void network(double millis) {
    Clock.sleep(millis);
  }

  @Override
  public Runnable next(RandomGenerator random) {
    int account = 1 + random.nextInt(ACCOUNTS);
    return new Deposit(connections, account, random.nextDouble(4, 12), random.nextDouble(5, 15));
  }

  @Override
  public void close() {
    connections.close();
  }

  private record Deposit(DataSource source, int account, double outsideMillis, double heldMillis)
      implements Runnable {
    @Override
    public void run() {
      Clock.sleep(outsideMillis);
      try (Connection connection = source.getConnection();
          PreparedStatement network = connection.prepareStatement("CALL NETWORK(?)");
          PreparedStatement update = connection.prepareStatement(DEPOSIT)) {
        network.setDouble(1, heldMillis);
        network.execute();
        update.setInt(1, account);
        if (update.executeUpdate() != 1) {
          throw new IllegalStateException("there is no account " + account);
        }
        connection.commit();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
