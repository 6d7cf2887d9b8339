package dev.tufa.planner.function;

/** Tufa's version, which {@code version()} and the driver report. */
public final class Version {
    public static final int MAJOR = 0;
    public static final int MINOR = 1;
    public static final String TEXT = MAJOR + "." + MINOR + ".0";

    private Version() {}
}
