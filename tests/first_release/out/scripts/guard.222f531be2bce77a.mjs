import { $add, $script } from "../runtime/ssl.3450c3235b178d98.mjs";

export default $script({
  messages: { dialog: [1] },
  procedures: {
    start() {
      this.display_msg($add(this.message_str(1, 100), 5));
      return 0;
    },
  },
});
//# sourceMappingURL=guard.7527ddb7f29f8716.map
