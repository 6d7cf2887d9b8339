package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.rank;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JooqIT extends ShopTestBase {
    private static final Table<?> CUSTOMERS = table(name("customers"));
    private static final Table<?> ORDERS = table(name("orders"));
    private static final Field<Integer> ID = field(name("customers", "id"), Integer.class);
    private static final Field<String> NAME = field(name("name"), String.class);
    private static final Field<LocalDate> JOINED = field(name("joined"), LocalDate.class);
    private static final Field<BigDecimal> TOTAL = field(name("total"), BigDecimal.class);

    @ParameterizedTest
    @EnumSource(names = {"DEFAULT", "POSTGRES"})
    void runsTheSqlThatItWrites(SQLDialect dialect) {
        DSLContext sql = DSL.using(shop.connection(), dialect);
        assertThat(sql.select(NAME, sum(TOTAL), rank().over().orderBy(sum(TOTAL).desc()))
                        .from(CUSTOMERS)
                        .join(ORDERS)
                        .on(ID.eq(field(name("customer_id"), Integer.class)))
                        .where(JOINED.ge(LocalDate.of(2024, 1, 1)).and(NAME.containsIgnoreCase("A")))
                        .groupBy(NAME)
                        .orderBy(NAME)
                        .limit(5)
                        .fetch(row -> row.intoList()))
                .containsExactly(List.of("Ada", new BigDecimal("25.00"), 1));
        sql.transaction(inside -> inside.dsl()
                .update(CUSTOMERS)
                .set(JOINED, LocalDate.of(2025, 6, 1))
                .where(JOINED.isNull())
                .execute());
        assertThat(sql.select(JOINED).from(CUSTOMERS).where(ID.eq(3)).fetchSingle(JOINED))
                .isEqualTo("2025-06-01");
    }

    @Test
    void readsTheSchema() {
        DSLContext sql = DSL.using(shop.connection(), SQLDialect.DEFAULT);
        Table<?> orders = sql.meta().getTables("orders").get(0);
        assertThat(orders.fieldStream()
                        .map(column -> column.getName() + " " + column.getType().getSimpleName()))
                .containsExactly(
                        "id Long", "customer_id Integer", "total BigDecimal", "placed Timestamp", "paid Boolean");
        assertThat(orders.getPrimaryKey().getFieldsArray())
                .extracting(Field::getName)
                .containsExactly("id");
        assertThat(sql.selectFrom(orders).fetch()).hasSize(3);
    }
}
