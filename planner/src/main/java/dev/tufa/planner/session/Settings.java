package dev.tufa.planner.session;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Tuning;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checked values of settings. Immutable; a setting that was not given has its default. */
public final class Settings {
    public static final Settings DEFAULT = new Settings(Map.of());

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private final Map<Setting, Object> values;

    private Settings(Map<Setting, Object> values) {
        this.values = values;
    }

    /** Returns the names that users may set. */
    public static List<String> names() {
        return Arrays.stream(Setting.values())
                .filter(Setting::isListed)
                .map(Setting::label)
                .toList();
    }

    /** Whether {@link #with} knows this name. Tools pass other properties too, such as {@code user}. */
    public static boolean isName(String name) {
        return Setting.find(name) != null;
    }

    /** Returns these settings with one more. The value is read as text, but {@code backend} may be a Backend. */
    public Settings with(String name, Object value) {
        Setting setting = named(name);
        Map<Setting, Object> next = new EnumMap<>(Setting.class);
        next.putAll(values);
        next.put(setting, setting.parse(value));
        return new Settings(next);
    }

    /** Returns these settings with one as it is in others, where it may have its default. */
    Settings restoring(Setting setting, Settings others) {
        Map<Setting, Object> next = new EnumMap<>(Setting.class);
        next.putAll(values);
        next.compute(setting, (same, old) -> others.given(setting));
        return new Settings(next);
    }

    public int threads() {
        return get(Setting.THREADS, PROCESSORS);
    }

    public ZoneId timeZone() {
        return get(Setting.TIME_ZONE, ZoneId.systemDefault());
    }

    public boolean readOnly() {
        return get(Setting.READ_ONLY, false);
    }

    public boolean fileAccess() {
        return get(Setting.FILE_ACCESS, true);
    }

    /** Returns the URL of the Spark master, which is empty if there is none. */
    String cluster() {
        return get(Setting.CLUSTER, "");
    }

    Cluster.Sizes clusterSizes() {
        return new Cluster.Sizes(
                get(Setting.INTERNAL_CLUSTER_SMALL_BYTES, 32L << 20),
                get(Setting.INTERNAL_CLUSTER_TASK_BYTES, 128L << 20),
                get(Setting.INTERNAL_CLUSTER_DEALS_TABLES, false));
    }

    Tuning tuning() {
        return new Tuning(
                get(Setting.INTERNAL_BATCH_ROWS, Tuning.DEFAULT.batchRows()),
                get(Setting.INTERNAL_SEGMENT_ROWS, Tuning.DEFAULT.segmentRows()),
                get(Setting.INTERNAL_FORCE_SPILL, false),
                get(Setting.INTERNAL_PLAN_ROUND_TRIP, false),
                get(Setting.INTERNAL_POISON_SCRATCH, false),
                get(Setting.INTERNAL_CHECK_BACKEND, false),
                get(Setting.INTERNAL_EVICT_CHUNKS, false));
    }

    static Setting named(String name) {
        Setting setting = Setting.find(name);
        if (setting == null) {
            throw new TufaException(
                    SqlState.UNDEFINED_OBJECT,
                    "there is no setting \"" + name + "\"; the settings are " + String.join(", ", names()));
        }
        return setting;
    }

    @Nullable
    Object given(Setting setting) {
        return values.get(setting);
    }

    @SuppressWarnings("unchecked") // Each setting's parser returns the type of its default.
    <T> T get(Setting setting, T otherwise) {
        return (T) values.getOrDefault(setting, otherwise);
    }
}
