import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Prints the definitions that javac's parser finds in the files that a list names. */
class Definitions extends TreePathScanner<Void, Void> {
  static final PrintStream OUT =
      new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);

  final String path;
  final SourcePositions positions;

  Definitions(String path, SourcePositions positions) {
    this.path = path;
    this.positions = positions;
  }

  void print(CharSequence name, Tree tree, Tree last) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    long start = positions.getStartPosition(unit, tree);
    // A record's fields have no end of their own.
    long end = Math.max(start + 1, positions.getEndPosition(unit, last));
    LineMap lines = unit.getLineMap();
    OUT.println(path + "\t" + name + "\t" + tree.getKind() + "\t" + lines.getLineNumber(start)
        + "\t" + lines.getLineNumber(end - 1));
  }

  @Override
  public Void visitClass(ClassTree type, Void none) {
    if (type.getSimpleName().length() > 0) print(type.getSimpleName(), type, type);
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    // Each name of `int a, b;` starts where the declaration does, and stands for all of it.
    Map<Long, Tree> lastByStart = new HashMap<>();
    for (Tree member : type.getMembers()) {
      lastByStart.put(positions.getStartPosition(unit, member), member);
    }
    for (Tree member : type.getMembers()) {
      if (member instanceof MethodTree method) {
        boolean constructs = method.getName().contentEquals("<init>");
        print(constructs ? type.getSimpleName() : method.getName(), method, method);
      } else if (member instanceof VariableTree field) {
        print(field.getName(), field, lastByStart.get(positions.getStartPosition(unit, field)));
      }
    }
    return super.visitClass(type, none);
  }

  public static void main(String[] args) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    for (String path : Files.readAllLines(Path.of(args[0]))) {
      var problems = new DiagnosticCollector<JavaFileObject>();
      var task = (JavacTask) compiler.getTask(
          null, files, problems, List.of("-proc:none"), null, files.getJavaFileObjects(path));
      CompilationUnitTree unit = task.parse().iterator().next();
      if (problems.getDiagnostics().stream().anyMatch(one -> one.getKind() == Diagnostic.Kind.ERROR)) {
        OUT.println(path);
      } else {
        new Definitions(path, Trees.instance(task).getSourcePositions()).scan(unit, null);
      }
    }
    OUT.flush();
  }
}
