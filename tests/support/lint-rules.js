// Samen's own rules for oxlint, which .oxlintrc.json loads.
const CHANGING_METHODS = new Set(['add', 'clear', 'delete', 'pop', 'push', 'set', 'shift', 'splice', 'unshift']);

/** Whether this use of a name changes the object behind it, as in `seen.count += 1` or `seen.all.push(x)`. */
function changesObject(name) {
  let member = name;
  while (member.parent.type === 'MemberExpression' && member.parent.object === member) member = member.parent;
  if (member === name) return false;
  const use = member.parent;
  if (use.type === 'AssignmentExpression') return use.left === member;
  if (use.type === 'CallExpression') return use.callee === member && CHANGING_METHODS.has(member.property.name);
  return use.type === 'UpdateExpression' || use.operator === 'delete';
}

/** State outside a function is shared by every device in the process. */
const noModuleState = {
  create(context) {
    const report = (node) => context.report({ node, message: 'Keep state inside a device, not in its module.' });
    return {
      'PropertyDefinition[static=true]': report,
      VariableDeclaration(node) {
        if (!['Program', 'ExportNamedDeclaration'].includes(node.parent.type)) return;
        if (node.kind !== 'const' || node.declarations.some(({ init }) => init?.type === 'NewExpression')) report(node);
        const uses = context.sourceCode.getDeclaredVariables(node).flatMap(({ references }) => references);
        for (const { identifier } of uses) if (changesObject(identifier)) report(identifier);
      },
    };
  },
};

export default { meta: { name: 'samen' }, rules: { 'no-module-state': noModuleState } };
