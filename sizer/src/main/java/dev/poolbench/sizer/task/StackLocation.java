package dev.poolbench.sizer.task;

/** Says where a stack is, in the user's terms. */
final class StackLocation {
  private StackLocation() {}

  /** The innermost frame outside the JDK, and what it called there. */
  static String place(StackTraceElement[] stack) {
    for (int i = 0; i < stack.length; i++) {
      if (stack[i].getModuleName() == null) {
        String own =
            name(stack[i]) + "(" + stack[i].getFileName() + ":" + stack[i].getLineNumber() + ")";
        return i == 0 ? own : name(stack[i - 1]) + ", called by " + own;
      }
    }
    return stack.length == 0 ? "an unknown place" : name(stack[0]);
  }

  private static String name(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName();
  }
}
