package dev.tufa.sqllogictest;

import com.google.common.base.Splitter;
import java.util.Properties;

/** The ways in which Tufa runs each of our scripts. Every size of batch meets both backends and both thread counts. */
enum Configuration {
    DEFAULT(""),
    HEAP("backend=heap threads=1 internal.plan_round_trip=true"),
    ARROW("backend=arrow threads=4 internal.plan_round_trip=true internal.check_backend=true"),
    HEAP_TINY("backend=heap threads=4" + Sizes.TINY),
    ARROW_TINY("backend=arrow threads=1 internal.check_backend=true" + Sizes.TINY),
    HEAP_SPILL("backend=heap threads=1 internal.force_spill=true" + Sizes.SMALL),
    ARROW_SPILL("backend=arrow threads=4 internal.force_spill=true internal.check_backend=true" + Sizes.SMALL),
    ARROW_EVICT("backend=arrow threads=4 internal.evict_chunks=true internal.check_backend=true" + Sizes.SMALL),
    THIRD_PARTY("backend=list threads=1 internal.check_backend=true"),
    THIRD_PARTY_SPILL("backend=list threads=4 internal.force_spill=true internal.check_backend=true" + Sizes.SMALL);

    private final String settings;

    Configuration(String settings) {
        this.settings = settings;
    }

    boolean spills() {
        return settings.contains("internal.force_spill=true");
    }

    /** New connection properties. */
    Properties properties() {
        Properties properties = new Properties();
        properties.putAll(
                Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(settings));
        return properties;
    }

    /** A segment is no multiple of a batch, nor either of a byte of validity bits, so that edges fall everywhere. */
    private static final class Sizes {
        static final String TINY = " internal.batch_rows=3 internal.segment_rows=22 internal.poison_scratch=true";
        static final String SMALL = " internal.batch_rows=70 internal.segment_rows=300 internal.poison_scratch=true";
    }
}
