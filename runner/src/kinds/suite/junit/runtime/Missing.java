package umpire;

/** Thrown in place of a suite's method that does not compile with this solution. */
public final class Missing extends Error {
    /** Kept, so that a test which catches it still fails. */
    static volatile Missing last;

    public Missing(String reason) {
        super("This test does not compile with the solution: " + reason);
        last = this;
    }
}
