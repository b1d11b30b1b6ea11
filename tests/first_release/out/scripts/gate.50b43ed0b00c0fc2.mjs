import { $eq, $script } from "../runtime/ssl.3450c3235b178d98.mjs";

export default $script({
  procedures: {
    start() {
      let gvar_alarm = 1;
      let lvar_opened = 0;
      if ($eq(this.global_var(gvar_alarm), 2)) {
        this.set_local_var(lvar_opened, 1);
      }
      return 0;
    },
  },
});
//# sourceMappingURL=gate.92bfe77e7e153bdc.map
