package dev.tufa.clients;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a fresh {@link Shop}. */
abstract class ShopTestBase {
    Shop shop;

    @BeforeEach
    final void openShop() throws SQLException {
        shop = new Shop();
    }

    @AfterEach
    final void closeShop() throws SQLException {
        shop.close();
    }

    final String value(String sql) throws SQLException {
        return Shop.value(shop.connection(), sql);
    }
}
